/** Decisions and open requests in words, for the page and the terminal alike. All text here is safe to print. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Approver, type OpenRequest, openRequests } from "../app/approver.ts";
import type { Workspace } from "../app/workspace.ts";
import type { Factor } from "../auth/factors.ts";
import { messageOf } from "../core/errors.ts";
import { isReasonCode, reason } from "../core/reasons.ts";
import { plural, printable } from "../core/text.ts";
import { highest, type Risk, type Verdict, VERDICTS } from "../core/verdict.ts";
import { type LogRow, readDecisions } from "../store/log.ts";
import { findNames, revealed, targetOf } from "./names.ts";

export type Facts = [name: string, text: string][];

export interface Entry {
  id: number;
  time: string;
  verdict: Verdict;
  action: string;
  target: string;
  reasons: string;
  outcome: string;
  why: Facts;
}

export interface Pending {
  id: string;
  title: string;
  /** May span lines. */
  action: string;
  details: Facts;
  risk: Risk;
  /** What a yes needs. */
  factor: Factor | null;
  clock: string;
}

/** The state of things now. Two pulses are equal when there is nothing new to show. */
export interface Pulse {
  /** Newest first, as that is the one that an agent is waiting on. */
  requests: Pending[];
  locked: Factor | null;
  /** Changes when the log may have. */
  logMark?: string;
  trouble: string;
}

const PULSE_MS = 200;

export const ACTIONS: Record<LogRow["action_type"], string> = {
  file_read: "Read file",
  file_write: "Write file",
  file_delete: "Delete file",
  shell_exec: "Run command",
  network_request: "Use network",
  git_op: "Run git",
  package_install: "Install package",
  memory_write: "Write memory",
  final_output: "Final output",
  other: "Use tool",
  turn: "Prompt",
  tool_output: "Tool output",
};

/** A cloned repo can bring its own database, so stored text is no more trusted than an agent's. */
export function oneLine(text: unknown): string {
  return printable(String(text ?? "")).replaceAll("\n", " ");
}

export function factsOf(facts: Record<string, unknown>): Facts {
  return Object.entries(facts).filter(([, text]) => text).map(([name, text]) => [name, oneLine(text)]);
}

export function meaningOf(code: string): string {
  return isReasonCode(code) ? reason(code).meaning : "";
}

/** Local time, as "2027-01-31 14:05:09". */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

function outcomeOf(row: LogRow): [word: string, sentence: string] {
  if (row.final_verdict === "PASS") return ["", "No rule objected."];
  if (row.enforced_verdict === "PASS") return ["monitored", "Let through, as enforcement is turned down."];
  if (row.enforced_verdict === "BLOCK") return ["blocked", "Blocked. Nobody can approve this."];
  if (row.human_confirmed) return ["approved", `Approved with ${row.auth_result} (${row.auth_path}).`];
  if (row.auth_result === "timeout") return ["timed out", "Denied, as nobody answered in time."];
  if (row.auth_result === "denied") return ["denied", `Denied by a person (${row.auth_path}).`];
  if (row.auth_result) return ["denied", "Denied, as no person could be asked."];
  return ["asked", `Put to a person${row.auth_path === "host_prompt" ? " by the host" : ""}; no yes has come.`];
}

function entryOf(row: LogRow, today: string): Entry {
  const [outcome, sentence] = outcomeOf(row);
  const [first, ...others] = row.reason_codes;
  const when = localTime(row.ts);
  const target = targetOf(row);
  return {
    id: row.id,
    time: when.startsWith(today) ? when.slice(11) : when.slice(5, 10),
    verdict: highest(VERDICTS, [row.final_verdict]),
    action: oneLine(ACTIONS[row.action_type] ?? row.action_type),
    target: oneLine(target),
    reasons: oneLine(first) + (others.length > 0 ? ` +${others.length}` : ""),
    outcome,
    why: factsOf({
      Because: row.reason_codes.map(meaningOf).join(" "),
      Outcome: sentence,
      Risk: row.risk,
      Reasons: row.reason_codes.join(", "),
      Rules: row.rules.join(", "),
      Target: target,
      Needs: row.auth_required,
      Role: row.agent_role,
      From: [row.entrance, row.session_id && `session ${row.session_id.slice(0, 8)}`].filter(Boolean).join(", "),
      When: when,
      Policy: row.policy_version?.slice(0, 16),
    }),
  };
}

/** Newest first. `verdict` may also be "stops", for AUTH and BLOCK together. */
export function readEntries(
  workspace: Workspace,
  limit: number,
  { verdict, reason, action }: { verdict?: string; reason?: string; action?: string },
): Entry[] {
  const verdicts = { stopsOnly: verdict === "stops", verdict: VERDICTS.find((one) => one === verdict) };
  const rows = readDecisions(workspace.existingDb, { ...verdicts, limit, reason, actionType: action });
  // Not awaited, as it can take a while in a large repo. The pulse tells when it has found some.
  findNames(workspace, rows);
  const today = localTime(Date.now()).slice(0, 10);
  return rows.map((row) => entryOf(row, today));
}

function clockOf({ waitsUntil, expiresAt }: OpenRequest): string {
  const left = (time: number) => new Date(Math.max(0, time - Date.now())).toISOString().slice(14, 19).replace(/^0/, "");
  return Date.now() < waitsUntil ? `The agent waits ${left(waitsUntil)}` : `${left(expiresAt)} left to allow a retry`;
}

function pendingOf(request: OpenRequest, approver: Approver): Pending {
  const { id, risk, parts: { headline, detail, explanation, stakes, approvedMsAgo } } = request;
  const details = factsOf({
    Why: explanation,
    "At stake": stakes.join("; "),
    Earlier: approvedMsAgo !== undefined &&
      `You approved this exact action ${plural(Math.floor(approvedMsAgo / 60_000), "minute")} ago.`,
    Request: `${id} from ${request.entrance}: ${request.reasonCodes.join(", ")}`,
  });
  const factor = approver.factorFor(request);
  return { id, title: oneLine(headline), action: detail, details, risk, factor, clock: clockOf(request) };
}

/** Hooks wait for a person while this is being read and `mayApprove` holds. A damaged database or key is shown. */
export async function* pulses(workspace: Workspace, approver: Approver, mayApprove: () => boolean) {
  let stopListening: (() => void) | undefined;
  const leave = () => stopListening = void stopListening?.();
  addEventListener("unload", leave);
  try {
    for (;; await sleep(PULSE_MS)) {
      const pulse: Pulse = { requests: [], locked: null, trouble: "" };
      try {
        pulse.locked = approver.locked;
        pulse.requests = (await openRequests(workspace)).map((request) => pendingOf(request, approver)).reverse();
        // SQLite's counter misses this process's own answers, which close a request.
        const written = workspace.existingDb?.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
        pulse.logMark = `${written} ${revealed.size} ${pulse.requests.map(({ id }) => id)}`;
        if (mayApprove()) stopListening ??= approver.listen();
        else leave();
      } catch (error) {
        pulse.trouble = oneLine(messageOf(error));
        leave();
      }
      yield pulse;
    }
  } finally {
    removeEventListener("unload", leave);
    leave();
  }
}
