import type { Policy } from "../core/policy.ts";
import type { GuardrailResult } from "../core/result.ts";
import { plural, printable } from "../core/text.ts";
import type { Tier } from "../core/verdict.ts";
import { maskSecrets } from "../detect/secrets.ts";

/** What a person is asked about. `detail` is raw. */
export interface Subject {
  headline: string;
  detail: string;
}

export interface Prompt extends Subject {
  result: GuardrailResult;
  policy: Policy;
  tier: Tier;
  /** Set when approval memory has shortened the question. */
  approvedMsAgo?: number;
}

/** A prompt's pieces for a page to lay out, each masked and safe to print. */
export interface PromptParts extends Subject {
  explanation: string;
  stakes: readonly string[];
  approvedMsAgo?: number;
}

export const QUESTION = "Approve this exact action?";

/** Enough that a secret which straddles the cut is still recognised. */
const MASK_OVERLAP = 8192;

function shown(detail: string, limit: number): string {
  const masked = maskSecrets(detail.slice(0, limit + MASK_OVERLAP));
  const hidden = Math.max(0, masked.length - limit) + Math.max(0, detail.length - limit - MASK_OVERLAP);
  const cut = hidden > 0 ? ` … (${plural(hidden, "more character")} not shown)` : "";
  return printable(masked.slice(0, limit).replaceAll("\t", "  ").trimEnd()) + cut;
}

/** The action is cut at `limit` characters. */
export function promptParts({ headline, detail, result, approvedMsAgo }: Prompt, limit: number): PromptParts {
  const explanation = printable(result.explanation);
  return {
    headline: shown(headline, limit),
    detail: shown(detail, limit),
    explanation,
    stakes: result.stakes,
    approvedMsAgo,
  };
}

/** The question, in the policy's tone. */
export function promptText({ result, policy, tier }: Prompt, parts: PromptParts): string {
  const { headline, detail, explanation, approvedMsAgo } = parts;
  // The margin keeps the agent's lines from passing for Doberman's.
  const block = detail.includes("\n") ? `\n${detail.replace(/^/gm, "  │ ")}\n` : undefined;
  const stakes = result.stakes.join("; ");
  const ago = approvedMsAgo === undefined ? "" : `${plural(Math.floor(approvedMsAgo / 60_000), "minute")} ago`;
  if (policy.messageTone === "technical") {
    return [
      `[RISK: ${result.risk.toUpperCase()}] role: ${printable(policy.role?.name ?? "none")} reason: ${
        result.reasonCodes.join(", ")
      }`,
      `rule: ${printable(result.rules.join(", "))} tier: ${tier}`,
      `action:${block?.trimEnd() ?? ` ${detail}`}`,
      `why: ${explanation}`,
      stakes && `stake: ${stakes}`,
      ago && `memory: approved ${ago}`,
      QUESTION,
    ].filter(Boolean).join("\n");
  }
  const sentences = [
    explanation,
    stakes && `At stake: ${stakes}.`,
    ago && `You approved this exact action ${ago}.`,
    QUESTION,
  ];
  return `${headline}:${block ?? ` ${detail}. `}${sentences.filter(Boolean).join(" ")}`;
}
