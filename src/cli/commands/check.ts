import { createInterface } from "node:readline";
import process from "node:process";
import { withSlashes } from "../../app/place.ts";
import { peekPolicy } from "../../app/policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { openWorld } from "../../app/world.ts";
import type { ToolCall } from "../../core/action.ts";
import type { Effect } from "../../core/effects.ts";
import { UsageError } from "../../core/errors.ts";
import type { Decision } from "../../core/result.ts";
import { printable } from "../../core/text.ts";
import type { Mode } from "../../core/verdict.ts";
import { maskSecrets } from "../../detect/secrets.ts";
import { decide, type Judgement } from "../../engine/decide.ts";
import type { Handler, Invocation } from "../command.ts";
import { bold, dim, paintVerdict, print, printJson, table, warn } from "../output.ts";

type Judge = (call: Omit<ToolCall, "cwd">) => Promise<Judgement>;

/** Judges calls as a hook would, but each alone, and stores nothing. */
async function openJudge({ path, options }: Invocation): Promise<Judge> {
  const { policy, warnings } = await peekPolicy(await openWorkspace(path), options.mode as Mode | undefined);
  warn(warnings);
  const [world, cwd] = [openWorld(path), withSlashes(path)];
  return (call) => decide({ ...call, cwd }, { world, policy, now: Date.now() });
}

function describe(effect: Effect): string {
  if ("ruling" in effect) return effect.ruling.rule;
  if (effect.kind === "execute") return effect.program;
  if (effect.kind === "send") {
    const { destination: { host, scope }, channel, origins } = effect;
    return `${host || `${scope} host`} (${[channel, ...origins].join(", ")})`;
  }
  const { relative, absolute, certainty } = effect.target;
  return (relative === null ? absolute : relative || ".") + (certainty === "literal" ? "" : ` (${certainty})`);
}

function summary({ verdict, risk, reasonCodes, explanation, rules }: Decision): Record<string, unknown> {
  return { verdict, risk, reason_codes: reasonCodes, explanation, rules };
}

function explain({ action, decision }: Judgement, asJson: boolean): void {
  const { verdict, enforced, risk, explanation, rules, reasonCodes, stakes, safer } = decision;
  const effects = action.effects.map((effect) => ({ kind: effect.kind, subject: maskSecrets(describe(effect)) }));
  if (asJson) return printJson({ ...summary(decision), enforced, effects, safer, stakes });
  print(`${bold(paintVerdict(verdict))}  ${printable(explanation) || "No rule objects."}`);
  const shown = effects.slice(0, 20).map(({ kind, subject }) => `${kind} ${subject.replaceAll("\n", " ")}`);
  const facts = {
    risk: verdict === "PASS" ? [] : [risk],
    rules: [rules.join(", ")],
    reasons: [reasonCodes.join(", ")],
    "at stake": stakes,
    safer: [safer],
    dial: enforced === verdict ? [] : ["the enforcement setting lets this through"],
    effects: effects.length > shown.length ? [...shown, `and ${effects.length - shown.length} more`] : shown,
  };
  const rows = Object.entries(facts).flatMap(([name, lines]) =>
    lines.filter(Boolean).map((line, n) => [dim(n ? "" : name), printable(line)])
  );
  if (rows.length > 0) print(table(rows, "  "));
}

function parseLine(line: string): { id?: unknown; tool?: unknown; input?: unknown } {
  try {
    return JSON.parse(line.replace(/^\ufeff/, "")) ?? {};
  } catch {
    return {};
  }
}

async function checkLines(judge: Judge): Promise<void> {
  const answers: string[] = [];
  const flush = () => answers.length > 0 && print(answers.splice(0).join("\n"));
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === "") continue;
    const { id = null, tool, input } = parseLine(line);
    const { decision } = await judge({ tool, input } as ToolCall);
    // Written in batches, but as soon as the input pauses.
    if (answers.push(JSON.stringify({ id, ...summary(decision) })) === 1) setTimeout(flush);
  }
  flush();
}

export const check: Handler = async (invocation) => {
  const { operands, options } = invocation;
  if (!options.jsonl === (operands.length === 0)) {
    throw new UsageError("Give one command, as in doberman check -- 'rm -rf build', or pipe calls to --jsonl.");
  }
  const judge = await openJudge(invocation);
  if (options.jsonl) return checkLines(judge);
  explain(await judge({ tool: "Bash", input: { command: operands.join(" ") } }), !!options.json);
};
