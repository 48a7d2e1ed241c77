import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { UsageError } from "../../core/errors.ts";
import { stableJson } from "../../core/text.ts";
import { findNames, targetOf } from "../../dash/names.ts";
import { ACTIONS, localTime, meaningOf, oneLine } from "../../dash/view.ts";
import { type LogQuery, type LogRow, readDecisions } from "../../store/log.ts";
import type { Handler, Invocation } from "../command.ts";
import { countOption } from "../options.ts";
import { otlpRequest } from "../otlp.ts";
import { dim, paintVerdict, print, printJson, report } from "../output.ts";
import { choiceOf } from "../suggest.ts";

type Filter = Omit<LogQuery, "limit">;

const PAGE = 1000;
const FOLLOW_EVERY_MS = 250;

/** Columns have fixed widths, so that pages and followed rows line up. */
function logLine(row: LogRow): string {
  const outcome = row.enforced_verdict !== row.final_verdict ? "not enforced" : row.auth_result;
  const details = [targetOf(row), row.reason_codes.join(", "), outcome && `(${outcome})`].filter(Boolean);
  return [
    dim(localTime(row.ts)),
    paintVerdict(row.final_verdict, row.final_verdict.padEnd(5)),
    oneLine([row.action_type.padEnd(15), ...details].join("  ")),
  ].join("  ").trimEnd();
}

function why({ reason_codes, rules, risk }: LogRow): string[] {
  if (reason_codes.length === 0) return [];
  const meanings = reason_codes.map((code) => oneLine(`${code}: ${meaningOf(code)}`));
  return [...meanings, dim(oneLine(`risk ${risk}, rule ${rules.join(", ")}`))].map((line) => `    ${line}`);
}

/** Folder names are shown on a terminal only. */
export async function logLines(workspace: Workspace, rows: LogRow[], explain = false): Promise<string[]> {
  if (Deno.stdout.isTerminal()) await findNames(workspace, rows);
  return rows.flatMap((row) => [logLine(row), ...explain ? why(row) : []]);
}

async function show(workspace: Workspace, rows: LogRow[], options: Invocation["options"]): Promise<void> {
  if (rows.length === 0) return;
  if (options.otlp) return printJson(otlpRequest(rows));
  if (options.jsonl) return print(rows.map(stableJson).join("\n"));
  print((await logLines(workspace, rows, Boolean(options.why))).join("\n"));
}

function* newestFirst(workspace: Workspace, filter: Filter, count: number): Generator<LogRow[]> {
  for (let before = filter.before; count > 0; count -= PAGE) {
    const rows = readDecisions(workspace.existingDb, { ...filter, before, limit: Math.min(count, PAGE) });
    if (rows.length === 0) return;
    yield rows;
    before = rows.at(-1)!.id;
  }
}

function* oldestFirst(workspace: Workspace, filter: Filter, cursor: number, newest: number): Generator<LogRow[]> {
  for (let after = cursor; after < newest; after += PAGE) {
    const before = Math.min(after + PAGE, newest) + 1;
    yield readDecisions(workspace.existingDb, { ...filter, after, before, limit: PAGE }).reverse();
  }
}

export const log: Handler = async ({ options, path }) => {
  const [last, given] = [countOption(options, "last"), countOption(options, "cursor")];
  if (options.otlp && options.jsonl) throw new UsageError("Choose one of --otlp and --jsonl.");
  if (last !== undefined && given !== undefined) throw new UsageError("Choose one of --last and --cursor.");
  const { verdict, reason, session, stops: stopsOnly, type } = options;
  const actionType = type && choiceOf("action type", `${type}`, Object.keys(ACTIONS));
  const filter = { verdict, reason, session, stopsOnly, actionType } as Filter;
  const workspace = await openWorkspace(path);
  const newestId = () => readDecisions(workspace.existingDb, { limit: 1 })[0]?.id ?? 0;

  let newest = newestId();
  const cursor = given ?? (options.otlp && last === undefined ? 0 : undefined);
  if (cursor !== undefined && cursor > newest && newest > 0) {
    throw new UsageError(`The log ends at row ${newest}, before this cursor. If it was reset, start from --cursor 0.`);
  }
  const latest = newestFirst(workspace, { ...filter, before: newest + 1 }, last ?? 20);
  const pages = cursor !== undefined
    ? oldestFirst(workspace, filter, cursor, newest)
    : options.follow
    ? [[...latest].flat().reverse()]
    : latest;
  let shown = 0;
  for (const rows of pages) {
    await show(workspace, rows, options);
    shown += rows.length;
  }

  while (options.follow) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_EVERY_MS));
    const seen = newest;
    newest = newestId();
    // Ids start again in a log that was deleted and made anew.
    for (const rows of oldestFirst(workspace, filter, seen > newest ? 0 : seen, newest)) {
      await show(workspace, rows, options);
    }
  }
  if (cursor !== undefined) report("note", `continue with --cursor ${Math.max(cursor, newest)}`);
  else if (shown === 0 && Deno.stdout.isTerminal()) {
    report("note", newest ? "No row matches." : "No decisions are recorded here yet.");
  }
};
