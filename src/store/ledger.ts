/** policies.db: the policy-change ledger, the policy versions, and whose key governs the repo. */
import { plural } from "../core/text.ts";
import type { Classification } from "../policy/compare.ts";
import { fileInfo } from "./files.ts";
import { isSigned } from "./digest.ts";
import type { UserKey } from "./key.ts";
import { emptyWal, openDatabase } from "./open.ts";
import type { Database } from "./sqlite.ts";

const SCHEMA = `
  CREATE TABLE policy_changes (id INTEGER PRIMARY KEY, ts TEXT, rule_id TEXT, from_state TEXT, to_state TEXT,
    classification TEXT, reason TEXT, approval_method TEXT, approved INTEGER, approved_by TEXT, policy_version TEXT,
    previous TEXT, mac TEXT);
  CREATE TABLE policy_versions (version TEXT PRIMARY KEY, snapshot TEXT, engine TEXT, schema INTEGER, first_seen TEXT);
  CREATE TABLE policy_observations (id INTEGER PRIMARY KEY, ts TEXT, version TEXT, origin TEXT);
  CREATE TABLE owner (anchor TEXT, mac TEXT)`;

export interface Entry {
  ts: string;
  rule_id: string;
  from_state: string;
  to_state: string;
  classification: Classification;
  reason: string;
  approval_method: string;
  approved: boolean;
  approved_by: string | null;
  /** In force after this row. */
  policy_version: string;
}

export interface Row extends Entry {
  id: number;
  previous: string;
  mac: string;
}

/** An approved row of this name lets the chain start again after damage. */
export const RESTART = "ledger";

// deno-fmt-ignore
const SIGNED = ["id", "ts", "rule_id", "from_state", "to_state", "classification", "reason", "approval_method",
  "approved", "approved_by", "policy_version", "previous"] as const;

function signedText(row: Omit<Row, "mac">): string {
  return `ledger ${JSON.stringify(SIGNED.map((column) => column === "approved" ? Number(row[column]) : row[column]))}`;
}

/** Opens the file for one piece of work, and leaves all of it in the main file. Makes it only if `create`. */
export async function withLedger<T>(stateDir: string, create: boolean, work: (db: Database) => T) {
  const path = `${stateDir}/policies.db`;
  if (!create && !fileInfo(path)) return undefined;
  const db = openDatabase(path, SCHEMA);
  try {
    return await work(db);
  } finally {
    if (create) emptyWal(db);
    db.close();
  }
}

/** Rows that continue the chain from `head`, ready for `insertRows`. */
export async function chainRows(db: Database, key: UserKey, head: string, entries: readonly Entry[]): Promise<Row[]> {
  const { last } = db.get<{ last: number }>("SELECT coalesce(max(id), 0) AS last FROM policy_changes")!;
  const rows: Row[] = [];
  for (const entry of entries) {
    const row = { ...entry, id: last + rows.length + 1, previous: rows.at(-1)?.mac ?? head };
    rows.push({ ...row, mac: await key.fingerprint(signedText(row)) });
  }
  return rows;
}

export function insertRows(db: Database, rows: readonly Row[]): void {
  const sql = `INSERT INTO policy_changes (${SIGNED}, mac) VALUES (${SIGNED.map(() => "?")}, ?)`;
  for (const row of rows) db.run(sql, ...SIGNED.map((column) => row[column]), row.mac);
}

type CheckedRow = Row & { verified: boolean };

/** Newest first, each checked against the key. */
export function readRows(db: Database, key: UserKey, limit = -1): Promise<CheckedRow[]> {
  const rows = db.all<Row>("SELECT * FROM policy_changes ORDER BY id DESC LIMIT ?", limit);
  return Promise.all(rows.map(async (row) => (
    { ...row, approved: Boolean(row.approved), verified: await isSigned(key, signedText(row), row.mac) }
  )));
}

/**
 * Checks the chain against the head that this user last saw ("" for none). The head that it returns is where the next
 * row attaches: a later one, if a killed process got no further than the ledger.
 */
export function audit(newestFirst: readonly CheckedRow[], head: string): { head: string; damage?: string } {
  const rows = newestFirst.toReversed();
  const restart = rows.findLastIndex((row) => row.verified && row.approved && row.rule_id === RESTART);
  const recent = rows.slice(Math.max(restart, 0));
  const chain = recent.filter((row) => row.verified);
  const gap = chain.some((row, n) => n > 0 ? row.previous !== chain[n - 1].mac : restart < 0 && row.previous !== "");
  const reachesHead = head === "" || rows.some((row) => row.verified && row.mac === head);
  const damage = chain.length < recent.length
    ? `has ${plural(recent.length - chain.length, "row")} that your key did not sign`
    : !reachesHead
    ? "was deleted or rolled back"
    : gap
    ? "is missing rows"
    : undefined;
  return { head: reachesHead ? chain.at(-1)?.mac ?? head : head, damage };
}

/** The anchor that the ledger was last written beside, and whether this user's key wrote it. */
export async function ownerOf(db: Database, key: UserKey): Promise<{ anchor: string; mine: boolean } | undefined> {
  const owner = db.get<{ anchor: string; mac: string }>("SELECT anchor, mac FROM owner");
  return owner && { anchor: owner.anchor, mine: await isSigned(key, `owner ${owner.anchor}`, owner.mac) };
}

export async function claim(db: Database, key: UserKey, anchor: string): Promise<void> {
  const mac = await key.fingerprint(`owner ${anchor}`);
  db.run("INSERT OR REPLACE INTO owner (rowid, anchor, mac) VALUES (1, ?, ?)", anchor, mac);
}
