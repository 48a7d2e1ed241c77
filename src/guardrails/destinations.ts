import { effectsOf, type SendEffect } from "../core/effects.ts";
import type { Policy } from "../core/policy.ts";
import type { ReasonCode } from "../core/reasons.ts";
import { atLeast } from "../core/verdict.ts";
import { isAmong, isTrustedHost } from "../policy/hosts.ts";
import { guardrail, type Objection } from "./define.ts";

function ask(rule: string, reason: ReasonCode, explanation: string, safer?: string): Objection {
  return { rule: `network.${rule}`, verdict: "AUTH", risk: "medium", reason, explanation, safer };
}

function* aboutPackages({ rerouted, chained }: SendEffect, { mode }: Policy): Iterable<Objection> {
  if (rerouted) {
    yield ask(
      "package-route",
      "egress_requires_auth",
      "The packages may come from somewhere other than the default registry.",
    );
  } else if (atLeast(mode, "strict")) {
    yield ask("package-fetch", "egress_requires_auth", "This mode asks before every package fetch.");
  } else if (chained) {
    yield ask(
      "package-chain",
      "egress_requires_auth",
      "The package fetch is chained to other commands.",
      "Run it as a call of its own.",
    );
  }
}

function* aboutRequest(send: SendEffect, policy: Policy): Iterable<Objection> {
  const { channel, destination: { host, scope, credentials }, origins, upload, rerouted } = send;
  // The user's own list vouches for a host; the built-in one only says that it is well known.
  const vouched = scope !== "unknown" && isAmong(policy.trustedHosts, host);
  if (rerouted) {
    yield ask("route", "egress_route_divergence", "The connection would not go straight to the host that it names.");
  }
  if (credentials) yield ask("url-credentials", "unknown_external_destination", "The URL carries credentials.");
  if (vouched) return;
  if (scope === "unknown") {
    yield ask(
      "unknown-host",
      "unknown_external_destination",
      "The destination cannot be known beforehand.",
      "Spell out the host.",
    );
  } else if (scope === "address" || scope === "private") {
    yield ask("raw-address", "unknown_external_destination", "The destination is a raw IP address.");
  } else if (scope === "named" && atLeast(policy.mode, "strict") && !isTrustedHost(host, policy)) {
    yield ask(
      "untrusted-host",
      "unknown_external_destination",
      "This mode asks before reaching a host that is not trusted.",
    );
  }
  if (channel === "socket") {
    yield ask(
      "remote-shell",
      "egress_requires_auth",
      "The command opens a shell or a raw connection to another machine.",
    );
  } else if (
    origins.includes("file") && !(channel === "service" && scope === "named") && (upload || channel !== "service")
  ) {
    yield ask("upload", "egress_requires_auth", "Local data would be uploaded.");
  }
}

export const destinations = guardrail(function* ({ effects }, { policy }) {
  for (const send of effectsOf(effects, "send")) {
    const { channel, destination: { host, scope }, external, remote } = send;
    if (!external || (remote && policy.trustedRemotes.includes(remote))) continue;
    if (
      policy.mode === "paranoid" && policy.trustedHosts.length > 0 && scope !== "implied" &&
      !isAmong(policy.trustedHosts, host)
    ) {
      const explanation = "In Paranoid, only the hosts on the trusted_hosts list can be reached.";
      yield {
        rule: "network.not-listed",
        verdict: "BLOCK",
        risk: "high",
        reason: "egress_blocked_by_mode",
        explanation,
      };
    }
    if (channel === "git") yield ask("git-remote", "egress_requires_auth", "The command talks to a git remote.");
    else yield* channel === "package" ? aboutPackages(send, policy) : aboutRequest(send, policy);
  }
});
