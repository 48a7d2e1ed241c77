import type { SecurityObject } from "../core/action.ts";
import type { EvalContext } from "../core/context.ts";
import { effectsOf, type SendEffect } from "../core/effects.ts";
import { isTrustedHost } from "../policy/hosts.ts";

export function outbound({ effects }: SecurityObject): SendEffect[] {
  return effectsOf(effects, "send").filter((send) => send.external);
}

/**
 * Whether a stranger could receive data this way. Not if the user typed the host, nor if the call only asks something
 * of a trusted host or of a program's own service.
 */
export function isUnjustified(
  { destination: { host, scope }, upload, rerouted }: SendEffect,
  { policy, session }: Pick<EvalContext, "policy" | "session">,
): boolean {
  if (rerouted) return true;
  if (scope === "implied") return upload;
  return !session.typedHosts.has(host) && (upload || !isTrustedHost(host, policy));
}

export function sendsFiles({ origins }: SendEffect): boolean {
  return origins.includes("file") || origins.includes("archive");
}
