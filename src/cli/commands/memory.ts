import { passGate } from "../../app/change-policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { DobermanError } from "../../core/errors.ts";
import { plural, printable } from "../../core/text.ts";
import { WARM_UP_CALLS } from "../../guardrails/subjective.ts";
import { forgetTraits, listBaselines, resetBaselines } from "../../store/baseline.ts";
import { clearTaint, forgetOldSessions, taintSummary } from "../../store/session.ts";
import type { Handler, Invocation } from "../command.ts";
import { countOption } from "../options.ts";
import { print, printJson, table } from "../output.ts";
import { terminalPrompter } from "../prompts.ts";

const DEFAULT_PRUNE_DAYS = 90;

function answer({ json }: Invocation["options"], data: object, text: string): void {
  if (json) printJson({ version: 1, ...data });
  else print(text);
}

export const show: Handler = async ({ options, path }) => {
  const db = (await openWorkspace(path)).existingDb;
  const [baselines, taint] = [listBaselines(db), taintSummary(db)];
  const rows = baselines.map(({ entity, calls, traits, last_seen }) => [
    printable(entity),
    calls < WARM_UP_CALLS ? `${calls} (silent until ${WARM_UP_CALLS})` : `${calls}`,
    `${traits}`,
    last_seen,
  ]);
  const learned = rows.length > 0 ? table([["Role", "Calls", "Habits", "Last call"], ...rows]) : "Nothing learned yet.";
  const seen = `${plural(taint.sessions, "session")} remembered: ${taint.secret} saw a secret, ` +
    `${taint.untrusted} untrusted content, ${taint.injected} injected text.`;
  answer(options, { baselines, taint }, `${learned}\n\n${seen}`);
};

export const taintClear: Handler = async ({ options, path }) => {
  const workspace = await openWorkspace(path);
  await passGate(workspace, { what: "taint", from: "kept", to: "cleared" }, terminalPrompter);
  const db = workspace.existingDb;
  const { secret, untrusted, fingerprints } = taintSummary(db);
  if (db) clearTaint(db);
  const text = `Cleared ${plural(secret, "session")} of secrets and ${untrusted} of untrusted content, ` +
    `and forgot ${plural(fingerprints, "fingerprint")}.`;
  answer(options, { secret, untrusted, fingerprints }, text);
};

/** Gated, because a new baseline asks nothing while it warms up. */
export const reset: Handler = async ({ options, path }) => {
  const workspace = await openWorkspace(path);
  const role = options.entity as string | undefined;
  if (role !== undefined && !listBaselines(workspace.existingDb).some(({ entity }) => entity === role)) {
    throw new DobermanError(`There is no baseline for "${role}". \`doberman memory\` lists them.`);
  }
  await passGate(workspace, { what: role ? `memory.${role}` : "memory", from: "kept", to: "reset" }, terminalPrompter);
  if (workspace.existingDb) resetBaselines(workspace.db, role);
  answer(
    options,
    { reset: role ?? "all" },
    `Forgot what is usual ${role ? `for ${printable(role)}` : "in this repo"}.`,
  );
};

/** Not gated, so it leaves alone the taint of any session that has not expired by itself. */
export const prune: Handler = async ({ options, path }) => {
  const days = countOption(options, "older-than-days") ?? DEFAULT_PRUNE_DAYS;
  const db = (await openWorkspace(path)).existingDb;
  const traits = db ? forgetTraits(db, Date.now() - days * 86_400_000) : 0;
  const sessions = db ? forgetOldSessions(db, Date.now()) : 0;
  answer(
    options,
    { traits, sessions },
    `Forgot ${plural(traits, "habit")} and ${plural(sessions, "expired session")}.`,
  );
};
