import type { ActionType } from "../core/action.ts";
import type { ReasonCode } from "../core/reasons.ts";
import type { GuardrailResult } from "../core/result.ts";
import { type Risk, type Tier, type Verdict, VERDICTS } from "../core/verdict.ts";
import type { Database, SqlValue } from "./sqlite.ts";

export type Proof = "soft_confirm" | "soft_confirm+memory" | "local_auth" | "totp" | "password";
export type AuthResult = Proof | `${Proof}+elevation` | "denied" | "timeout" | "autodeny";

/** How an AUTH ended. `auth_result` is null while nobody has answered. */
export interface Answer {
  auth_required: Tier | null;
  auth_result: AuthResult | null;
  /** Where the person was asked, or "retry" for a call that an earlier row's question covers. */
  auth_path: string | null;
  human_confirmed: boolean | null;
  elevation_id: string | null;
}

/** The names are those of the columns and of the JSON that commands print. */
export interface LogRow extends Answer {
  id: number;
  /** ISO 8601, UTC. */
  ts: string;
  action_id: string | null;
  entrance: string | null;
  session_id: string | null;
  entity_id: string | null;
  agent_role: string | null;
  action_type: ActionType | "turn" | "tool_output";
  target_path_class: string | null;
  source_context: string | null;
  risk: Risk;
  final_verdict: Verdict;
  /** What the enforcement dial left of `final_verdict`. */
  enforced_verdict: Verdict;
  decided_layer: "objective" | "combined" | null;
  reason_codes: ReasonCode[];
  rules: string[];
  policy_version: string | null;
}

export type LogDetails =
  & Pick<LogRow, "action_type">
  & Partial<Omit<LogRow, "id" | "ts" | "risk" | "final_verdict" | "reason_codes" | "rules">>;

export interface LogQuery {
  limit: number;
  /** Row ids, for paging back and for following. */
  before?: number;
  after?: number;
  verdict?: Verdict;
  stopsOnly?: boolean;
  reason?: string;
  session?: string;
  actionType?: string;
}

export type Totals = Record<Verdict, number>;

const HOUR_MS = 3_600_000;
const PRUNE_BATCH = 20_000;
const ADD_TO_HOUR = `ON CONFLICT (hour) DO UPDATE
  SET PASS = PASS + excluded.PASS, AUTH = AUTH + excluded.AUTH, BLOCK = BLOCK + excluded.BLOCK`;

/** Returns the row's id. */
export function appendDecision(db: Database, result: GuardrailResult, details: LogDetails, at = Date.now()): number {
  const { verdict, risk, reasonCodes, rules } = result;
  const row = {
    enforced_verdict: verdict,
    ...details,
    ts: at,
    risk,
    final_verdict: verdict,
    reason_codes: reasonCodes.join(" "),
    rules: rules.join(" "),
  };
  const columns = Object.keys(row);
  return db.transaction(() => {
    const counts = VERDICTS.map((each) => each === verdict);
    db.run(`INSERT INTO hourly_totals VALUES (?, ?, ?, ?) ${ADD_TO_HOUR}`, at - at % HOUR_MS, ...counts);
    db.run(`INSERT INTO decisions (${columns}) VALUES (${columns.map(() => "?")})`, ...Object.values(row));
    return db.get<{ id: number }>("SELECT last_insert_rowid() AS id")!.id;
  });
}

/** The first answer stands, unless it was silence. Returns whether this one was taken. */
export function recordAnswer(db: Database, id: number, answer: Partial<Answer>): boolean {
  const changes = Object.keys(answer).map((column) => `${column} = ?`);
  const sql = `UPDATE decisions SET ${changes} WHERE id = ? AND coalesce(auth_result, 'timeout') = 'timeout'`;
  return db.run(sql, ...Object.values(answer), id) > 0;
}

type StoredRow = Omit<LogRow, "ts" | "reason_codes" | "rules"> & { ts: number; reason_codes: string; rules: string };

/** Newest first. */
export function readDecisions(db: Database | undefined, query: LogQuery): LogRow[] {
  const { limit, before, after, verdict, stopsOnly, reason, session, actionType } = query;
  const filters = Object.entries<SqlValue>({
    "id < ?": before,
    "id > ?": after,
    "final_verdict = ?": verdict,
    "instr(' ' || reason_codes || ' ', ' ' || ? || ' ')": reason,
    "session_id = ?": session,
    "action_type = ?": actionType,
  }).filter(([, value]) => value !== undefined);
  // Spelled as in the index of stops, so that SQLite uses it.
  const rows = stopsOnly || reason || (verdict && verdict !== "PASS") ? "final_verdict != 'PASS'" : "1";
  const where = [rows, ...filters.map(([test]) => test)].join(" AND ");
  const words = (text: string) => text.split(" ").filter(Boolean);
  const sql = `SELECT * FROM decisions WHERE ${where} ORDER BY id DESC LIMIT ?`;
  return (db?.all<StoredRow>(sql, ...filters.map(([, value]) => value), limit) ?? []).map((row) => ({
    ...row,
    ts: new Date(row.ts).toISOString(),
    reason_codes: words(row.reason_codes) as ReasonCode[],
    rules: words(row.rules),
    human_confirmed: row.human_confirmed === null ? null : Boolean(row.human_confirmed),
  }));
}

export function readDecision(db: Database, id: number): LogRow | undefined {
  return readDecisions(db, { after: id - 1, before: id + 1, limit: 1 })[0];
}

/** Keeps each question of the last day that nobody has answered yet. Returns how many rows went. */
export function pruneDecisions(db: Database, limits: { olderThanMs?: number; maxRows?: number }): number {
  const { olderThanMs, maxRows } = limits;
  const now = Date.now();
  const lastToGo = maxRows === undefined
    ? undefined
    : db.get<{ id: number }>("SELECT id FROM decisions ORDER BY id DESC LIMIT 1 OFFSET ?", maxRows)?.id;
  const bounds = [olderThanMs === undefined ? null : now - olderThanMs, lastToGo, now - 24 * HOUR_MS];
  const doomed = `FROM decisions WHERE (ts < ? OR id <= ?)
    AND NOT (enforced_verdict = 'AUTH' AND auth_result IS NULL AND ts > ?) AND id >= ?4 AND id < ?4 + ${PRUNE_BATCH}`;
  const counts = VERDICTS.map((verdict) => `-sum(final_verdict = '${verdict}')`);
  const uncount =
    `INSERT INTO hourly_totals SELECT ts - ts % ${HOUR_MS}, ${counts} ${doomed} GROUP BY 1 ${ADD_TO_HOUR}`;
  const firstFrom = (id: number) =>
    db.get<{ id: number | null }>("SELECT min(id) AS id FROM decisions WHERE id >= ?", id)!.id;
  let removed = 0;
  // In batches, so that hooks get the write lock in between.
  for (let from = firstFrom(0); from !== null; from = firstFrom(from + PRUNE_BATCH)) {
    db.transaction(() => {
      db.run(uncount, ...bounds, from);
      removed += db.run(`DELETE ${doomed}`, ...bounds, from);
    });
  }
  db.run("DELETE FROM hourly_totals WHERE PASS + AUTH + BLOCK <= 0");
  return removed;
}

/** Oldest first; `hour` is its start in epoch milliseconds. Hours without a call are left out. */
export function hourlyTotals(db: Database | undefined, since = 0): (Totals & { hour: number })[] {
  return db?.all("SELECT * FROM hourly_totals WHERE hour > ? ORDER BY hour", since - HOUR_MS) ?? [];
}

/** To the hour. */
export function totals(db: Database | undefined, since = 0): Totals {
  const sums = "total(PASS) AS PASS, total(AUTH) AS AUTH, total(BLOCK) AS BLOCK";
  return db?.get(`SELECT ${sums} FROM hourly_totals WHERE hour > ?`, since - HOUR_MS) ?? { PASS: 0, AUTH: 0, BLOCK: 0 };
}
