import { listGrants } from "../auth/grants.ts";
import { STANDING_DAYS, standingScope } from "../auth/standing.ts";
import { sha256 } from "../store/digest.ts";
import { type LogRow, readDecisions } from "../store/log.ts";
import type { Workspace } from "./workspace.ts";

export interface Rate {
  n: number;
  approved: number;
  rate: number;
}

export type Proposal = Awaited<ReturnType<typeof proposalFor>>;
export type FrictionReport = Awaited<ReturnType<typeof frictionReport>>;

/** Fixed: no other code is ever proposed. */
const PROPOSABLE = "role_out_of_scope";
const DAY_MS = 86_400_000;

const ratio = (part: number, whole: number) => Math.round(part / whole * 1000) / 1000;
const isQuestion = (row: LogRow) => row.enforced_verdict === "AUTH" && row.auth_path !== "retry";

/** Largest group first. */
function grouped(rows: readonly LogRow[], keysOf: (row: LogRow) => readonly string[]): [string, LogRow[]][] {
  const groups = new Map<string, LogRow[]>();
  for (const row of rows) {
    for (const key of keysOf(row)) groups.get(key)?.push(row) ?? groups.set(key, [row]);
  }
  return [...groups].sort(([a, first], [b, second]) => second.length - first.length || (a < b ? -1 : 1));
}

/** An intervention is a question put to a person. */
function frictionOf(rows: readonly LogRow[]) {
  const inSession = rows.filter((row) => row.session_id);
  const sessions = new Set(inSession.map((row) => row.session_id)).size;
  return {
    decisions: rows.length,
    sessions,
    interventions: rows.filter(isQuestion).length,
    interventions_per_session: sessions > 0 ? ratio(inSession.filter(isQuestion).length, sessions) : null,
  };
}

function rates(groups: [string, LogRow[]][]): Record<string, Rate> {
  return Object.fromEntries(groups.map(([key, rows]) => {
    const approved = rows.filter((row) => row.human_confirmed).length;
    return [key, { n: rows.length, approved, rate: ratio(approved, rows.length) }];
  }));
}

/** The date of the week's Monday, in UTC. */
function mondayOf({ ts }: LogRow): string {
  const day = new Date(ts);
  return new Date(day.getTime() - (day.getUTCDay() + 6) % 7 * DAY_MS).toISOString().slice(0, 10);
}

async function proposalFor(rows: readonly LogRow[]) {
  const [{ action_type, target_path_class, agent_role }] = rows;
  return {
    id: (await sha256(`${action_type}|${target_path_class}|${PROPOSABLE}`)).slice(0, 10),
    kind: "standing_elevation",
    agent_role: agent_role ?? "",
    action_type,
    target_path_class: target_path_class!,
    occurrences: rows.length,
    approval_rate: 1,
    reason_codes: [PROPOSABLE],
    ttl_days: STANDING_DAYS,
    what_would_loosen: `${action_type} on ${target_path_class} would no longer ask about the role's scope.`,
    why: `It was asked ${rows.length} times, only as ${PROPOSABLE}, and approved every time.`,
  };
}

async function proposals(workspace: Workspace, questions: LogRow[], minOccurrences: number): Promise<Proposal[]> {
  const granted = await listGrants(workspace, "standing");
  // A class without a folder, such as `*.ts`, would cover the whole top of the repo.
  const inFolder = questions.filter((row) => /^[^<]+\//.test(row.target_path_class ?? ""));
  const earned = grouped(inFolder, (row) => [standingScope(row.action_type, row.target_path_class!)])
    .filter(([scope, rows]) =>
      rows.length >= minOccurrences && rows.every((row) =>
        row.human_confirmed && `${row.reason_codes}` === PROPOSABLE
      ) &&
      !granted.some((grant) => grant.scope === scope && grant.role === rows[0].agent_role)
    );
  return Promise.all(earned.map(([, rows]) => proposalFor(rows)));
}

/** Reads the newest rows of the log and changes nothing. */
export async function frictionReport(workspace: Workspace, { last = 2000, minOccurrences = 5 } = {}) {
  const rows = readDecisions(workspace.existingDb, { limit: last });
  const questions = rows.filter(isQuestion);
  const byReason = (some: LogRow[]) => grouped(some, (row) => row.reason_codes);
  const counted = (some: LogRow[]) => byReason(some).map(([code, group]): [string, number] => [code, group.length]);
  const weeks = grouped(rows, (row) => [mondayOf(row)]).sort(([a], [b]) => a < b ? -1 : 1);
  return {
    version: 1,
    ...frictionOf(rows),
    unsessioned_decisions: rows.filter((row) => !row.session_id).length,
    blocks: rows.filter((row) => row.enforced_verdict === "BLOCK").length,
    top_auth_reason_codes: counted(questions),
    // What the enforcement dial let through that `enforce` would have stopped.
    softened_reason_codes: counted(rows.filter((row) => row.enforced_verdict !== row.final_verdict)),
    approval_rate_by_reason: rates(byReason(questions)),
    approval_rate_by_target: rates(grouped(questions, (row) => [row.target_path_class ?? row.action_type])),
    trend: Object.fromEntries(weeks.map(([monday, week]) => [monday, frictionOf(week)])),
    proposals: await proposals(workspace, questions, minOccurrences),
  };
}
