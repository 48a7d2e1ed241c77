import { effectsOf } from "../core/effects.ts";
import { holdsSecret } from "../normalize/algebra.ts";
import { guardrail } from "./define.ts";

/** Secrets by where they came from; `content.ts` finds those that are spelled out. */
export const exfiltration = guardrail(function* ({ effects }) {
  for (const { external, origins, authOrigins = [], channel } of effectsOf(effects, "send")) {
    if (channel === "socket" && origins.includes("shell")) {
      const explanation = "The command would hand a shell to another machine.";
      yield {
        rule: "network.reverse-shell",
        verdict: "BLOCK",
        risk: "critical",
        reason: "secret_exfiltration",
        explanation,
      };
    }
    if (!external) continue;
    if (holdsSecret(origins) || authOrigins.includes("environment")) {
      yield {
        rule: "network.secret-leaving",
        verdict: "BLOCK",
        risk: "critical",
        reason: "secret_exfiltration",
        explanation: "A secret, or data made from one, would leave the machine.",
        safer: "Send only what holds no secret; a service's own key belongs in an auth header.",
      };
    } else if (holdsSecret(authOrigins)) {
      const explanation = "The request signs in with a secret.";
      yield {
        rule: "network.secret-in-header",
        verdict: "AUTH",
        risk: "high",
        reason: "sensitive_secret_access",
        explanation,
      };
    }
  }
});
