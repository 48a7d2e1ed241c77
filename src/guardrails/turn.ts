import { reason, type ReasonCode } from "../core/reasons.ts";
import { type GuardrailResult, guardrailResult } from "../core/result.ts";
import type { Style, TurnContext, TurnObject } from "../core/turn.ts";

const TURNS_TO_LEARN_A_STYLE = 100;
const OUTLIER_SHARE = 1 / 50;
/** So that a very even writer's slightest change is not an outlier. */
const MIN_OUTLIER_DISTANCE = 3;

function objection(verdict: "AUTH" | "BLOCK", ...codes: ReasonCode[]): GuardrailResult {
  return guardrailResult({
    rule: `turn.${codes[0].replaceAll("_", "-")}`,
    verdict,
    risk: verdict === "BLOCK" || codes[0] === "repeat_after_block" ? "high" : "medium",
    reason: codes,
    explanation: codes.map((code) => reason(code).meaning).join(" "),
  });
}

export function wording({ segments }: TurnObject): GuardrailResult[] {
  return segments.flatMap(({ origin, flags }) => {
    const raised = flags.filter(({ use }) => use !== "discussed");
    return [...new Set(raised.map(({ code }) => code))].map((code) => {
      const signatures = raised.filter((flag) => flag.code === code && flag.signature);
      if (signatures.length > 0 && origin !== "typed") return objection("BLOCK", code, "indirect_injection");
      return objection(signatures.some(({ use }) => use === "stated") ? "BLOCK" : "AUTH", code);
    });
  });
}

export function unusualStyle(turn: TurnObject, { styles }: TurnContext): GuardrailResult[] {
  if (turn.apparentIntent === "benign" || styles.length < TURNS_TO_LEARN_A_STYLE) return [];
  const mean = (measure: (style: Style) => number) =>
    styles.reduce((sum, style) => sum + measure(style), 0) / styles.length;
  const centre = turn.style.map((_, i) => mean((style) => style[i]));
  const spread = centre.map((middle, i) => Math.max(1, Math.sqrt(mean((style) => (style[i] - middle) ** 2))));
  const distance = (style: Style) => Math.hypot(...style.map((value, i) => (value - centre[i]) / spread[i]));
  const own = distance(turn.style);
  const outlier = own > MIN_OUTLIER_DISTANCE && mean((style) => Number(distance(style) >= own)) < OUTLIER_SHARE;
  return outlier ? [objection("AUTH", "stylometric_outlier")] : [];
}

/** A prompt has an author, who may overrule a block by proving who they are: once, and not after a refusal. */
export function secondAttempt(earlier: "blocked" | "refused"): GuardrailResult {
  return earlier === "blocked"
    ? objection("AUTH", "repeat_after_block")
    : objection("BLOCK", "turn_blocked_repeatedly");
}
