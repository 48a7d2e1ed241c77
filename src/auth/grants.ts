/** What a person's yes leaves behind. */
import type { Proof } from "../store/log.ts";
import type { Store } from "../store/store.ts";
import { type Item, Shelf } from "./shelf.ts";

/** `once` and `elevation` let one call through; `memory` shortens a repeat; `standing` lifts a class of paths. */
export const GRANT_KINDS = ["once", "elevation", "memory", "standing"] as const;
type GrantKind = typeof GRANT_KINDS[number];

export interface Grant extends Item {
  kind: GrantKind;
  proof?: Proof;
  session?: string;
  /** What a standing elevation is for, in the log's redacted terms. */
  role?: string;
  scope?: string;
}

const unused = (store: Store) => new Shelf<Grant>(store, "grants", (g) => `${g.kind}.${g.subject}.${g.id}`);
const usedBy = (store: Store, actionId: string) => new Shelf<Grant>(store, "used", (g) => `${actionId}.${g.id}`);

/** Returns the step that stores the grant. */
export function prepareGrant(store: Store, grant: Grant): Promise<() => void> {
  return unused(store).prepare(grant);
}

/** This repo's that are unused and in force, newest first. */
export async function listGrants(store: Store, kind: GrantKind, subject = ""): Promise<Grant[]> {
  return (await unused(store).list(`${kind}.${subject}`))
    .filter((grant) => grant.root === store.place.root && grant.kind === kind && grant.subject.startsWith(subject))
    .reverse();
}

/**
 * Takes the single-use grant for `subject`, or finds the one that the action has taken already. Of calls that race
 * for it, one wins; that call's twins share its action id, and so its grant.
 */
export async function claimGrant(store: Store, actionId: string, subject: string): Promise<Grant[]> {
  const used = usedBy(store, actionId);
  for (const kind of ["once", "elevation"] as const) {
    for (const grant of await listGrants(store, kind, subject)) unused(store).move(grant, used);
  }
  return used.list(`${actionId}.`);
}

/** Returns how many went. */
export async function dropGrants(store: Store, kinds: readonly GrantKind[], id?: string): Promise<number> {
  const grants = (await Promise.all(kinds.map((kind) => listGrants(store, kind)))).flat();
  return grants.filter((grant) => grant.id === (id ?? grant.id) && unused(store).remove(grant)).length;
}

/** Removes those that have run out. */
export async function sweepGrants(store: Store): Promise<void> {
  await Promise.all([unused(store).list(), usedBy(store, "").list()]);
}

export async function listElevations(store: Store) {
  return [...await listGrants(store, "standing"), ...await listGrants(store, "elevation")].map((grant) => ({
    id: grant.id,
    scope: grant.scope ?? "one exact action",
    single_use: grant.kind === "elevation",
    expires_at: new Date(grant.since.at + grant.seconds * 1000).toISOString(),
  }));
}
