import type { SecurityObject, ToolCall } from "../core/action.ts";
import type { EvalContext, Guardrail } from "../core/context.ts";
import { DobermanError } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import { combine, type Decision, type Finding, type GuardrailResult, guardrailResult } from "../core/result.ts";
import { NO_SESSION } from "../core/session.ts";
import type { World } from "../core/world.ts";
import { classify } from "../normalize/algebra.ts";
import { normalize } from "../normalize/normalize.ts";
import { LAYERS, type Layers } from "./layers.ts";

/** What stored state knows about an action. `results` are objections that the entrance found itself. */
export type Recollection = Partial<Pick<EvalContext, "session" | "elevated">> & {
  results?: readonly GuardrailResult[];
};

export interface Situation {
  world: World;
  policy: Policy;
  now: number;
  /** Left out by `check`, `demo` and `replay`, which judge each call alone. */
  recall?(action: SecurityObject): Promise<Recollection>;
}

export interface Judgement {
  action: SecurityObject;
  decision: Decision;
  context: EvalContext;
}

function failure(verdict: "AUTH" | "BLOCK", reason: Finding["reason"], explanation: string): GuardrailResult {
  return guardrailResult({ rule: `engine.${reason}`, verdict, risk: "high", reason, explanation });
}

function runEach(
  guardrails: readonly Guardrail[],
  action: SecurityObject,
  context: EvalContext,
  onError: "rule_error" | "subjective_guardrail_error",
): GuardrailResult[] {
  return guardrails.flatMap((guardrail) => {
    try {
      const results = guardrail(action, context);
      // Combining validates, so a malformed result counts as this guardrail's failure.
      if (results.length > 0) combine(results);
      return results;
    } catch {
      return [failure("AUTH", onError, "A check failed, so a person has to decide.")];
    }
  });
}

/** A score never blocks: of the adaptive layer's results, only the trifecta may. */
function clamp(result: GuardrailResult): GuardrailResult {
  if (result.verdict !== "BLOCK" || result.reasonCodes.includes("lethal_trifecta")) return result;
  const { rules: [rule], risk, reasonCodes, explanation } = result;
  return guardrailResult({
    rule,
    verdict: "AUTH",
    risk,
    reason: [...reasonCodes, "subjective_block_clamped"],
    explanation,
  });
}

export function evaluate(
  action: SecurityObject,
  context: EvalContext,
  known: readonly GuardrailResult[] = [],
  layers: Layers = LAYERS,
): Decision {
  const { enforcement } = context.policy;
  const rules = enforcement === "off" ? layers.floor : [...layers.floor, ...layers.discretionary];
  const found = [...known, ...runEach(rules, action, context, "rule_error")];
  const objective = combine(found);
  const adaptive = objective.verdict === "PASS" && enforcement !== "off"
    ? runEach(layers.subjective, action, context, "subjective_guardrail_error").map(clamp)
    : null;
  const final = adaptive?.length ? combine([...found, ...adaptive]) : objective;
  return Object.freeze({
    ...final,
    actionId: action.id,
    enforced: enforcement === "enforce" || final.floor ? final.verdict : "PASS",
    objective,
    subjective: adaptive && combine(adaptive),
    decidedAt: context.now,
  });
}

function unjudged(call: ToolCall, error: unknown, context: EvalContext, action?: SecurityObject): Judgement {
  // Only our own messages are known to be free of the payload.
  const cause = error instanceof DobermanError ? error.message : "Doberman failed while judging this call.";
  const failed = failure("BLOCK", action ? "objective_guardrail_error" : "normalization_failed", cause);
  action ??= {
    id: crypto.randomUUID(),
    actionType: "other",
    tool: call.tool,
    effects: [],
    texts: [],
    ...classify([], context.policy),
  };
  return {
    action,
    context,
    decision: evaluate(action, context, [failed], { floor: [], discretionary: [], subjective: [] }),
  };
}

/** The one function behind every entrance. It never throws: whatever fails is a BLOCK. */
export async function decide(call: ToolCall, { world, policy, now, recall }: Situation): Promise<Judgement> {
  let context: EvalContext = { place: world.place, policy, session: NO_SESSION, elevated: new Set(), now };
  let action: SecurityObject | undefined;
  try {
    action = normalize(call, world, policy);
    const { results, ...facts } = await recall?.(action) ?? {};
    context = { ...context, ...facts };
    return { action, context, decision: evaluate(action, context, results) };
  } catch (error) {
    return unjudged(call, error, context, action);
  }
}
