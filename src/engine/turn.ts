import { combine, type GuardrailResult, guardrailResult } from "../core/result.ts";
import type { TurnContext, TurnObject } from "../core/turn.ts";
import { secondAttempt, unusualStyle, wording } from "../guardrails/turn.ts";

/** Never throws. The enforcement dial does not apply to turns. */
export function decideTurn(turn: TurnObject, recall: () => TurnContext): GuardrailResult {
  let found: readonly GuardrailResult[] = [];
  try {
    found = wording(turn);
    if (found.length === 0 && turn.apparentIntent === "benign") return combine([]);
    const context = recall();
    const result = combine([...found, ...unusualStyle(turn, context)]);
    return result.verdict !== "PASS" && context.earlier ? secondAttempt(context.earlier) : result;
  } catch {
    const explanation = "The turn gate failed, so a person has to decide.";
    const failure = guardrailResult({
      rule: "turn.error",
      verdict: "AUTH",
      risk: "high",
      reason: "turn_gate_error",
      explanation,
    });
    return combine([...found, failure]);
  }
}
