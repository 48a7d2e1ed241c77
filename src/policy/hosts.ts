import type { Policy } from "../core/policy.ts";

const GITHUB = ["github.com", "githubusercontent.com"];

/** Subdomains count. */
export function isAmong(hosts: readonly string[], host: string): boolean {
  return hosts.some((listed) => host === listed || host.endsWith(`.${listed}`));
}

export function isTrustedHost(host: string, { trustedHosts }: Policy): boolean {
  return isAmong([...GITHUB, ...trustedHosts], host);
}
