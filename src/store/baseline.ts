import type { Familiarity } from "../core/session.ts";
import { BASELINE_TABLE } from "./schema.ts";
import type { Database } from "./sqlite.ts";

/** A role's rows are these two counters, and one row for each trait's fingerprint. */
const COUNTERS = "('calls', 'approvedAt')";
const MAX_TRAITS = 256;

export interface Baseline {
  entity: string;
  calls: number;
  traits: number;
  last_seen: string;
}

/** Null if the rows are not counts. */
export function readFamiliarity(db: Database, role: string, trait: string): Familiarity | null {
  const sql = `SELECT trait, count FROM baselines WHERE role = ? AND trait IN ('calls', 'approvedAt', ?)`;
  const rows = db.all<{ trait: string; count: number }>(sql, role, trait);
  if (!rows.every(({ count }) => Number.isInteger(count) && count >= 0)) return null;
  const count = (name: string) => rows.find((row) => row.trait === name)?.count ?? 0;
  return { calls: count("calls"), seen: count(trait), approvedAt: count("approvedAt") };
}

function add(db: Database, role: string, trait: string, count: number, now: number): void {
  db.run(
    `INSERT INTO baselines VALUES (?, ?, ?3, ?4)
     ON CONFLICT (role, trait) DO UPDATE SET count = count + ?3, seen_at = ?4 WHERE typeof(count) = 'integer'`,
    role,
    trait,
    count,
    now,
  );
}

export function countCall(db: Database, role: string, now: number): void {
  add(db, role, "calls", 1, now);
}

export function countTrait(db: Database, role: string, trait: string, times: number, now: number): void {
  add(db, role, trait, times, now);
  db.run(
    `DELETE FROM baselines WHERE role = ?1 AND trait IN (SELECT trait FROM baselines
     WHERE role = ?1 AND trait NOT IN ${COUNTERS} ORDER BY seen_at DESC LIMIT -1 OFFSET ${MAX_TRAITS})`,
    role,
  );
}

export function markApproval(db: Database, role: string): void {
  db.run(
    "REPLACE INTO baselines SELECT role, 'approvedAt', count, seen_at FROM baselines WHERE role = ? AND trait = 'calls'",
    role,
  );
}

export function listBaselines(db: Database | undefined): Baseline[] {
  return db?.all(
    `SELECT role AS entity, total(count * (trait = 'calls')) AS calls, total(trait NOT IN ${COUNTERS}) AS traits,
     strftime('%Y-%m-%dT%H:%M:%SZ', max(seen_at) / 1000, 'unixepoch') AS last_seen FROM baselines GROUP BY role`,
  ) ?? [];
}

/** Only tightens: the count of calls stays, so what is forgotten surprises again. Returns how many traits went. */
export function forgetTraits(db: Database, before: number): number {
  return db.run(`DELETE FROM baselines WHERE trait NOT IN ${COUNTERS} AND seen_at <= ?`, before);
}

/** Without a role the table is made anew, which also mends a damaged one. */
export function resetBaselines(db: Database, role?: string): void {
  if (role !== undefined) db.run("DELETE FROM baselines WHERE role = ?", role);
  else db.transaction(() => db.exec(`DROP TABLE IF EXISTS baselines; ${BASELINE_TABLE}`));
}
