import type { Staging } from "../core/session.ts";
import type { Database } from "./sqlite.ts";

/** `staged` says that the session has marks of a `Staging` kind, so that others need not look for them. */
export type Flag = "secret" | "untrusted" | "injected" | "staged";

/** When each flag was last raised, in epoch milliseconds. */
export type Flags = Partial<Record<Flag, number | null>>;

export type MarkKind = Staging | "secret" | "own-file" | "typed-host" | "request" | "page-read";

/** Something that a session has seen, known only by its keyed fingerprint. */
export interface Mark {
  kind: MarkKind;
  print: string;
  /** A secret's length, or the bytes of a request. */
  size?: number;
}

const MAX_MARKS_OF_A_KIND = 1000;
const MAX_SESSIONS = 500;
const KEEP_MS = 30 * 86_400_000;
/** A flag raised again within this time is not written again. */
const FRESH_MS = 10_000;

export function readFlags(db: Database, session: string): Flags {
  return db.get("SELECT secret, untrusted, injected, staged FROM sessions WHERE id = ?", session) ?? {};
}

export function readMarks(db: Database, session: string, kind: MarkKind, since = 0): Required<Mark>[] {
  return db.all("SELECT kind, print, size FROM marks WHERE session = ? AND kind = ? AND at > ?", session, kind, since);
}

/** Returns how many sessions went. A tainted one goes only by age. */
export function forgetOldSessions(db: Database, now: number): number {
  const old = `SELECT id FROM sessions WHERE seen_at < ? OR id IN
    (SELECT id FROM sessions WHERE secret IS NULL ORDER BY seen_at DESC LIMIT -1 OFFSET ${MAX_SESSIONS})`;
  db.run(`DELETE FROM marks WHERE session IN (${old})`, now - KEEP_MS);
  return db.run(`DELETE FROM sessions WHERE id IN (${old})`, now - KEEP_MS);
}

export function writeSession(db: Database, session: string, flags: Flag[], marks: Mark[], now: number): void {
  if (marks.length === 0) {
    const raised = flags.length > 0 ? readFlags(db, session) : {};
    if (flags.every((flag) => now - (raised[flag] ?? 0) < FRESH_MS)) return;
  }
  db.transaction(() => {
    const update = `UPDATE sessions SET ${["seen_at", ...new Set(flags)].map((name) => `${name} = ?1`)} WHERE id = ?2`;
    if (db.run(update, now, session) === 0) {
      forgetOldSessions(db, now);
      db.run("INSERT INTO sessions (id) VALUES (?)", session);
      db.run(update, now, session);
    }
    for (const { kind, print, size } of marks) {
      db.run("REPLACE INTO marks VALUES (?, ?, ?, ?, ?)", session, kind, print, size, now);
    }
    for (const kind of new Set(marks.map(({ kind }) => kind))) {
      db.run(
        `DELETE FROM marks WHERE session = ?1 AND kind = ?2 AND print IN
         (SELECT print FROM marks WHERE session = ?1 AND kind = ?2 ORDER BY at DESC LIMIT -1 OFFSET ?3)`,
        session,
        kind,
        MAX_MARKS_OF_A_KIND,
      );
    }
  });
}

/** One mark, or all of a kind. */
export function dropMarks(db: Database, session: string, kind: MarkKind, print?: string): void {
  db.run("DELETE FROM marks WHERE session = ? AND kind = ? AND print = coalesce(?, print)", session, kind, print);
}

/** How many sessions there are, how many have each flag, and how many secrets they have fingerprinted. */
export type TaintSummary = Record<"sessions" | "secret" | "untrusted" | "injected" | "fingerprints", number>;

export function taintSummary(db: Database | undefined): TaintSummary {
  return db?.get(
    `SELECT count(*) AS sessions, count(secret) AS secret, count(untrusted) AS untrusted, count(injected) AS injected,
     (SELECT count(*) FROM marks WHERE kind = 'secret') AS fingerprints FROM sessions`,
  ) ?? { sessions: 0, secret: 0, untrusted: 0, injected: 0, fingerprints: 0 };
}

/** For every session of the repo. Own files and typed hosts stay. */
export function clearTaint(db: Database): void {
  db.transaction(() =>
    db.exec(`UPDATE sessions SET secret = NULL, untrusted = NULL, injected = NULL, staged = NULL;
             DELETE FROM marks WHERE kind NOT IN ('own-file', 'typed-host')`)
  );
}
