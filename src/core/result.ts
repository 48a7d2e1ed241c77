import { isReasonCode, reason, type ReasonCode } from "./reasons.ts";
import { highest, type Risk, RISKS, type Verdict, VERDICTS } from "./verdict.ts";

/** One objection to an action. Its text describes the rule and never quotes the payload. */
export interface Finding {
  rule: string;
  verdict: Verdict;
  risk: Risk;
  reason: ReasonCode | readonly ReasonCode[];
  explanation: string;
  safer?: string;
  /** Counts only, such as "deletes 31 files". */
  stake?: string;
  /** Holds under every enforcement setting, even with a discretionary code. */
  floor?: boolean;
}

export interface GuardrailResult {
  readonly verdict: Verdict;
  readonly risk: Risk;
  readonly reasonCodes: readonly ReasonCode[];
  readonly explanation: string;
  readonly rules: readonly string[];
  readonly safer: string;
  readonly stakes: readonly string[];
  readonly floor: boolean;
}

function validated(result: GuardrailResult): GuardrailResult {
  const { verdict, risk, reasonCodes, explanation, rules, stakes } = result;
  if (!VERDICTS.includes(verdict) || !RISKS.includes(risk) || !reasonCodes.every(isReasonCode)) {
    throw new TypeError("A guardrail result has an unknown verdict, risk or reason code.");
  }
  if (verdict !== "PASS" && (reasonCodes.length === 0 || explanation.trim() === "")) {
    throw new TypeError(`${verdict} needs a reason code and an explanation.`);
  }
  [reasonCodes, rules, stakes].forEach(Object.freeze);
  return Object.freeze(result);
}

export function guardrailResult(finding: Finding): GuardrailResult {
  const reasonCodes = [finding.reason].flat();
  return validated({
    verdict: finding.verdict,
    risk: finding.risk,
    reasonCodes,
    explanation: finding.explanation,
    rules: [finding.rule],
    safer: finding.safer ?? "",
    stakes: finding.stake ? [finding.stake] : [],
    floor: finding.floor || reasonCodes.some((code) => !isReasonCode(code) || reason(code).layer !== "discretionary"),
  });
}

function gravestFirst(a: GuardrailResult, b: GuardrailResult): number {
  const name = (result: GuardrailResult) => `${result.rules} ${result.reasonCodes} ${result.explanation}`;
  return VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict) || RISKS.indexOf(b.risk) - RISKS.indexOf(a.risk) ||
    Number(name(a) > name(b)) - Number(name(a) < name(b));
}

/** Raises only: the highest verdict and risk win, whatever the order. Nothing combines to PASS. */
export function combine(results: readonly GuardrailResult[]): GuardrailResult {
  const sorted = results.toSorted(gravestFirst);
  const verdict = highest(VERDICTS, sorted.map((result) => result.verdict));
  const deciding = sorted.filter((result) => result.verdict === verdict);
  return validated({
    verdict,
    risk: highest(RISKS, sorted.map((result) => result.risk)),
    reasonCodes: [...new Set(sorted.flatMap((result) => result.reasonCodes))],
    explanation: [...new Set(deciding.map((result) => result.explanation))].join(" ").trim(),
    rules: [...new Set(sorted.flatMap((result) => result.rules))],
    safer: deciding.find((result) => result.safer)?.safer ?? "",
    stakes: [...new Set(sorted.flatMap((result) => result.stakes))],
    floor: sorted.some((result) => result.floor),
  });
}

export interface Decision extends GuardrailResult {
  readonly actionId: string;
  /** What happens after the enforcement dial. `verdict` is the true one, and the one that is logged. */
  readonly enforced: Verdict;
  readonly objective: GuardrailResult;
  /** Null when the layer did not run. */
  readonly subjective: GuardrailResult | null;
  readonly decidedAt: number;
}
