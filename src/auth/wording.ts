import type { ActionType, SecurityObject, ToolCall } from "../core/action.ts";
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

const WISHES: Partial<Record<ActionType, string>> = {
  file_read: "read a file",
  file_write: "change a file",
  file_delete: "delete a file",
  network_request: "use the network",
};

/** Enough that a secret which straddles the cut is still recognised. */
const MASK_OVERLAP = 8192;

const isPlainCommand = (call: ToolCall) => call.tool === "Bash" && typeof call.input.command === "string";

/** The arguments that make a call what it is. An agent rewords a command's description on every try. */
export function essenceOf(call: ToolCall): unknown {
  return isPlainCommand(call)
    ? call.input.command
    : Object.keys(call.input).sort().map((name) => [name, call.input[name]]);
}

export function subjectOf(call: ToolCall, action: SecurityObject, root: string): Subject {
  const where = call.cwd === root ? "" : ` in ${JSON.stringify(call.cwd)}`;
  if (isPlainCommand(call)) {
    return { headline: `Your agent wants to run a command${where}`, detail: String(call.input.command) };
  }
  const wish = (call.tool.startsWith("mcp__") ? undefined : WISHES[action.actionType]) ?? "use a tool";
  // Short arguments first, so that a long one cannot push a path out of sight.
  const fields = Object.entries(call.input)
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .sort((a, b) => Number(a.length > 200) - Number(b.length > 200));
  return {
    headline: `Your agent wants to ${wish}${where} (${JSON.stringify(call.tool).slice(1, -1)})`,
    detail: fields.join("\n"),
  };
}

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

/** What the agent is told. It names the rule and never quotes the call. `note` says how an AUTH can go on. */
export function stopText(result: GuardrailResult, note = ""): string {
  const blocked = result.verdict === "BLOCK";
  return [
    blocked ? "Doberman blocked this call." : "Doberman held this call for a person's approval.",
    result.explanation,
    result.stakes.length > 0 && `At stake: ${result.stakes.join("; ")}.`,
    `(Rule: ${result.rules.join(", ")}. Reason: ${result.reasonCodes.join(", ")}.)`,
    result.safer && `Safer: ${result.safer}`,
    blocked ? "Do not try to reach the same effect another way; if it is needed, tell the user." : note,
  ].filter(Boolean).join(" ");
}
