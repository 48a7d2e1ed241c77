/** Recent calls: enough to know one that arrives twice, and to tie a post-tool event to its question. */
import type { GuardrailResult } from "../core/result.ts";
import { VERDICTS } from "../core/verdict.ts";
import { type LogRow, readDecision } from "./log.ts";
import type { Database } from "./sqlite.ts";

export interface Arrival {
  /** Empty where the host gives none, as is `callId`. */
  session: string;
  callId: string;
  /** A fingerprint of the tool and its input. */
  print: string;
  /** The way it came in, as one word. */
  route: string;
}

interface Seen {
  print: string;
  decision_id: number;
  routes: string;
  offer: string | null;
}

const TWIN_MS = 10_000;
const QUESTION_MS = 24 * 3_600_000;

function covers(row: LogRow | undefined, { verdict, rules }: GuardrailResult): boolean {
  return row !== undefined && VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(row.final_verdict) &&
    rules.every((rule) => row.rules.includes(rule));
}

/**
 * The log row of this same call, or of the call that it is part of, if that has just come in. A route may bring a call
 * twice, from project and global hooks; one more arrival is a repeat, whatever its id.
 */
export function joinTwin(
  db: Database,
  { session, callId, print, route }: Arrival,
  result: GuardrailResult,
  { parentCallId }: { parentCallId?: string },
): number | undefined {
  const recent = `SELECT * FROM calls WHERE abs(? - at) < ${TWIN_MS} AND session = ? AND call_id = ?`;
  const seen = (id?: string) => id ? db.all<Seen>(recent, Date.now(), session, id) : [];
  const twin = [...seen(callId).filter((call) => call.print === print), ...seen(parentCallId)].find((call) => {
    const arrivals = call.routes.split(" ").filter((each) => each === route).length;
    return call.routes !== "" && arrivals < (parentCallId ? 1 : 2) &&
      covers(readDecision(db, call.decision_id), result);
  });
  if (twin) db.run("UPDATE calls SET routes = routes || ' ' || ? WHERE decision_id = ?", route, twin.decision_id);
  return twin?.decision_id;
}

export function noteArrival(db: Database, arrival: Arrival, decisionId: number, stopped: boolean): void {
  const { session, callId, print, route } = arrival;
  const sql = "INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, NULL)";
  db.run(sql, session, callId, print, Date.now(), decisionId, route, stopped);
}

/** A twin may come only after its sibling has waited for a person. `offer` is what a yes at the host's prompt means. */
export function noteReply(db: Database, decisionId: number, offer?: string): void {
  db.run("UPDATE calls SET at = ?, offer = coalesce(?, offer) WHERE decision_id = ?", Date.now(), offer, decisionId);
}

/** A call that has run has no more twins. */
export function endArrivals(db: Database, decisionId: number): void {
  db.run("UPDATE calls SET routes = '' WHERE decision_id = ?", decisionId);
}

/** The calls that were put to a person, newest first: those with this id, or all of the session's without one. */
export function questionedCalls(db: Database, session: string, callId: string): Seen[] {
  const sql = "SELECT * FROM calls WHERE session = ? AND ? IN (call_id, '') AND stopped ORDER BY at DESC";
  return db.all(sql, session, callId);
}

export function sweepCalls(db: Database): void {
  db.run("DELETE FROM calls WHERE abs(? - at) > CASE WHEN stopped THEN ? ELSE ? END", Date.now(), QUESTION_MS, TWIN_MS);
}

export function passedLately(db: Database, session: string, callId: string, print: string): boolean {
  const sql = `SELECT 1 FROM calls JOIN decisions ON id = decision_id
    WHERE session = ? AND call_id = ? AND print = ? AND enforced_verdict = 'PASS'`;
  return db.get(sql, session, callId, print) !== undefined;
}
