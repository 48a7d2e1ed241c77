import type { Policy } from "../core/policy.ts";

const GITHUB = ["github.com", "githubusercontent.com"];

/** Subdomains count. */
export function isTrustedHost(host: string, { trustedHosts }: Policy): boolean {
  return [...GITHUB, ...trustedHosts].some((trusted) => host === trusted || host.endsWith(`.${trusted}`));
}
