import type { Algebra, Reversibility } from "../core/action.ts";
import type { Effect } from "../core/effects.ts";
import type { Policy } from "../core/policy.ts";
import type { Risk } from "../core/verdict.ts";

export function classify(
  _effects: readonly Effect[],
  _policy: Policy,
): { risk: Risk; reversibility: Reversibility; algebra: Algebra } {
  return {
    risk: "low",
    reversibility: "medium",
    algebra: {
      capability: "other",
      targetClass: "unknown",
      destinationClass: "none",
      blastRadius: "unknown",
      provenance: "unknown",
      confidence: 0,
    },
  };
}
