/** What a person's yes leaves behind. Each row is signed with the user's key, so a forged one approves nothing. */
import type { Proof } from "../store/log.ts";
import type { Store } from "../store/store.ts";
import { age, type Stamp } from "./clock.ts";

/** `once` and `elevation` let one call through; `memory` shortens a repeat; `standing` lifts a class of paths. */
export type GrantKind = "once" | "elevation" | "memory" | "standing";

export interface Terms {
  since: Stamp;
  seconds: number;
  proof?: Proof;
  session?: string;
  /** What an elevation is for, in the log's redacted terms. */
  scope?: string;
}

export interface Grant extends Terms {
  id: string;
  kind: GrantKind;
  /** A fingerprint of what is granted. */
  subject: string;
}

interface Row extends Pick<Grant, "id" | "kind" | "subject"> {
  terms: string;
  mac: string;
}

export function newId(): string {
  return crypto.randomUUID().slice(0, 6);
}

function macOf(store: Store, { id, kind, subject, terms }: Omit<Row, "mac">): Promise<string> {
  return store.fingerprint(`grant ${JSON.stringify([store.place.root, id, kind, subject, terms])}`);
}

/** Signs the grant, and returns the step that stores it, which can run inside a transaction. */
export async function prepareGrant(store: Store, { id, kind, subject, ...rest }: Grant): Promise<() => void> {
  const terms = JSON.stringify(rest);
  const mac = await macOf(store, { id, kind, subject, terms });
  return () => void store.db.run("INSERT INTO grants VALUES (?, ?, ?, ?, ?, NULL)", id, kind, subject, terms, mac);
}

/** With `tidy`, what is forged or over is deleted, so that setting the clock back cannot revive it. */
async function inForce(store: Store, rows: readonly Row[], tidy: boolean): Promise<Grant[]> {
  const grants: Grant[] = [];
  for (const row of rows) {
    const terms: Terms | undefined = row.mac === await macOf(store, row) ? JSON.parse(row.terms) : undefined;
    if (terms && age(terms.since) < terms.seconds * 1000) {
      grants.push({ id: row.id, kind: row.kind, subject: row.subject, ...terms });
    } else if (tidy) store.db.run("DELETE FROM grants WHERE id IS ? AND mac IS ?", row.id, row.mac);
  }
  return grants;
}

/** Unused and in force, newest first. */
export function listGrants(store: Store, kind: GrantKind, { tidy = false } = {}): Promise<Grant[]> {
  const rows = store.existingDb?.all<Row>("SELECT * FROM grants WHERE kind = ? AND used_by IS NULL", kind) ?? [];
  return inForce(store, rows.length > 0 && store.key.exists() ? rows.reverse() : [], tidy);
}

/**
 * Takes the single-use grant for `subject`. Of calls that race for it, one wins; that call's twins share its log row,
 * and so its grant. Without a subject, only looks for a grant that the call has already taken.
 */
export async function claimGrant(store: Store, decisionId: number, subject?: string): Promise<Grant | undefined> {
  const { db } = store;
  const rows = db.transaction(() => {
    const free = "subject = ? AND kind IN ('once', 'elevation') AND used_by IS NULL";
    db.run(`UPDATE grants SET used_by = ? WHERE ${free}`, decisionId, subject);
    const taken = "used_by = ? AND kind IN ('once', 'elevation') AND subject = coalesce(?, subject)";
    return db.all<Row>(`SELECT * FROM grants WHERE ${taken}`, decisionId, subject);
  });
  return (await inForce(store, rows, true))[0];
}

/** Returns how many went. */
export function dropGrants(store: Store, kinds: readonly GrantKind[], id?: string): number {
  const sql = "DELETE FROM grants WHERE instr(?, kind) AND id = coalesce(?, id) AND used_by IS NULL";
  return store.existingDb?.run(sql, kinds.join(" "), id) ?? 0;
}

export async function sweepGrants(store: Store): Promise<void> {
  await inForce(store, store.db.all<Row>("SELECT * FROM grants"), true);
}

export interface Elevation {
  id: string;
  scope: string;
  single_use: boolean;
  /** ISO 8601. */
  expires_at: string;
}

export async function listElevations(store: Store): Promise<Elevation[]> {
  return [...await listGrants(store, "standing"), ...await listGrants(store, "elevation")].map((grant) => ({
    id: grant.id,
    scope: grant.scope ?? "one exact action",
    single_use: grant.kind === "elevation",
    expires_at: new Date(grant.since.at + grant.seconds * 1000).toISOString(),
  }));
}
