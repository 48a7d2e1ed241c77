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
  entrance: string;
}

interface Seen {
  call_id: string;
  at: number;
  decision_id: number;
  entrances: string;
  offer: string | null;
}

const TWIN_MS = 10_000;
const QUESTION_MS = 24 * 3_600_000;

function covers(row: LogRow | undefined, { verdict, rules }: GuardrailResult): boolean {
  return row !== undefined && VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(row.final_verdict) &&
    rules.every((rule) => row.rules.includes(rule));
}

/**
 * The log row of this same call, if another hook registration has just brought it in. Call ids tell a twin from a
 * repeat; where one is missing, a twin is what comes through another entrance.
 */
export function findTwin(
  db: Database,
  arrival: Arrival,
  result: GuardrailResult,
  parentCallId?: string,
): number | undefined {
  const { session, callId, print, entrance } = arrival;
  const ofSession = "SELECT * FROM calls WHERE session = ?";
  const same = callId
    ? db.all<Seen>(`${ofSession} AND call_id IN (?, '') AND print = ?`, session, callId, print)
    : db.all<Seen>(`${ofSession} AND print = ?`, session, print);
  const twins = same.filter((seen) =>
    (callId && seen.call_id) || (session && !seen.entrances.split(" ").includes(entrance))
  );
  if (parentCallId) twins.push(...db.all<Seen>(`${ofSession} AND call_id = ?`, session, parentCallId));
  return twins.find((seen) =>
    Math.abs(Date.now() - seen.at) < TWIN_MS && covers(readDecision(db, seen.decision_id), result)
  )
    ?.decision_id;
}

export function noteArrival(db: Database, arrival: Arrival, decisionId: number, stopped: boolean): void {
  const { session, callId, print, entrance } = arrival;
  const sql = "INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, NULL)";
  db.run(sql, session, callId, print, Date.now(), decisionId, entrance, stopped);
}

export function noteTwin(db: Database, decisionId: number, entrance: string): void {
  db.run("UPDATE calls SET entrances = entrances || ' ' || ? WHERE decision_id = ?", entrance, decisionId);
}

/** A twin may come only after its sibling has waited for a person. `offer` is what a yes at the host's prompt means. */
export function noteReply(db: Database, decisionId: number, offer?: string): void {
  db.run("UPDATE calls SET at = ?, offer = coalesce(?, offer) WHERE decision_id = ?", Date.now(), offer, decisionId);
}

/** Once a call has run, or was denied and then answered, the same again is a repeat and not its twin. */
export function endCall(db: Database, decisionId: number): void {
  db.run("UPDATE calls SET at = min(at, ?) WHERE decision_id = ?", Date.now() - TWIN_MS, decisionId);
}

/** The calls that were put to a person, newest first: those with this id, or all of the session's without one. */
export function questionedCalls(
  db: Database,
  session: string,
  callId: string,
): { print: string; decision_id: number; offer: string | null }[] {
  return db.all(
    "SELECT * FROM calls WHERE session = ? AND ? IN (call_id, '') AND stopped ORDER BY at DESC",
    session,
    callId,
  );
}

export function sweepCalls(db: Database): void {
  db.run("DELETE FROM calls WHERE abs(? - at) > CASE WHEN stopped THEN ? ELSE ? END", Date.now(), QUESTION_MS, TWIN_MS);
}

export function passedLately(db: Database, session: string, callId: string, print: string): boolean {
  const sql = `SELECT 1 FROM calls JOIN decisions ON id = decision_id
    WHERE session = ? AND call_id = ? AND print = ? AND enforced_verdict = 'PASS'`;
  return db.get(sql, session, callId, print) !== undefined;
}
