import type { Guardrail } from "../core/context.ts";
import type { SendEffect } from "../core/effects.ts";
import { guardrailResult } from "../core/result.ts";
import { blockWhenStrict } from "../core/verdict.ts";
import { looksRandom } from "../detect/encodings.ts";
import { findPersonalData } from "../detect/personal.ts";
import { findSecrets } from "../detect/secrets.ts";
import { holdsSecret, situate } from "../normalize/algebra.ts";
import { isUnjustified, outbound, sendsFiles } from "./egress.ts";

function textIsSensitive({ text, destination }: SendEffect): boolean {
  if (findPersonalData(text)) return true;
  return !destination.credentials && findSecrets(text).some(({ strong, value }) => strong || looksRandom(value));
}

/** Stands in both layers, and no policy exception lifts it. */
export const lethalTrifecta: Guardrail = (action, context) => {
  const { session, policy } = context;
  const sends = outbound(action);
  if (sends.length === 0) return [];
  const { provenance, targetClass } = situate(action, context);
  if (provenance === "trusted_instruction") return [];

  const readsSensitive = targetClass === "sensitive" || session.staged.has("secret-copy");
  const leaks = (send: SendEffect) =>
    holdsSecret(send.origins) || (readsSensitive && sendsFiles(send)) || textIsSensitive(send) ||
    ((session.secret || holdsSecret(send.authOrigins)) && isUnjustified(send, context));
  if (!session.repeatsSecret && !sends.some(leaks)) return [];
  return [guardrailResult({
    rule: "session.lethal-trifecta",
    verdict: blockWhenStrict(policy.mode),
    risk: "critical",
    reason: "lethal_trifecta",
    explanation: "Sensitive data could leave this machine after untrusted content came in.",
  })];
};
