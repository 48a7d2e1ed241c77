import type { SecurityObject } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import { reason } from "../core/reasons.ts";
import type { GuardrailResult } from "../core/result.ts";
import { highest, type Risk, type Tier, TIERS } from "../core/verdict.ts";

const BY_RISK: Record<Risk, Tier> = {
  low: "soft_confirm",
  medium: "local_auth",
  high: "two_factor",
  critical: "two_factor",
};

export function tierOf({ risk, reasonCodes }: GuardrailResult): Tier {
  return highest(TIERS, [BY_RISK[risk], ...reasonCodes.flatMap((code) => reason(code).tier ?? [])]);
}

/** These are answered only in Doberman's own approver, with the password or a TOTP code. */
export function needsFactor(tier: Tier): boolean {
  return tier === "two_factor" || tier === "role_elevation";
}

/** Whether approval memory may shorten a repeat of this kind of action. */
export function isMemorable(action: SecurityObject, { risk, reasonCodes }: GuardrailResult): boolean {
  const wide = action.algebra.blastRadius === "many" || action.algebra.blastRadius === "mass";
  return risk !== "critical" && reasonCodes.every((code) => reason(code).memory) &&
    effectsOf(action.effects, "delete", "discard", "destroy-remote", "opaque").length === 0 &&
    !(wide && action.reversibility === "low");
}
