import type { Policy } from "../core/policy.ts";
import { stableJson } from "../core/text.ts";
import { VERSION } from "../core/version.ts";
import type { Settings } from "../policy/settings.ts";
import { sha256 } from "./digest.ts";
import type { Database } from "./sqlite.ts";

/** A command changed it; a file or the clock did; or it was first met while judging a call. */
export type Origin = "change" | "observed" | "decision";

export interface StoredVersion {
  version: string;
  snapshot: string;
  engine: string;
  schema: number;
  first_seen: string;
  in_force_since: string;
  origin: Origin;
}

const SCHEMA = 1;

/** Lists are sorted, as their order means nothing; wording is left out, as it decides nothing. */
export function snapshotOf({ message_tone: _, ...settings }: Settings, { enforcement, role }: Policy): string {
  const sorted = (list: unknown[]) => [...new Set(list.map(stableJson))].sort().map((entry) => JSON.parse(entry));
  const doc = Object.entries(settings).map(([key, value]) => [key, Array.isArray(value) ? sorted(value) : value]);
  return stableJson({
    schema: SCHEMA,
    engine: VERSION,
    enforcement_effective: enforcement,
    doc: Object.fromEntries(doc),
    role,
  });
}

export async function versionOf(snapshot: string): Promise<string> {
  return `pv1:${await sha256(snapshot)}`;
}

/** The one most recently in force comes first. */
export function listVersions(db: Database, limit = -1): StoredVersion[] {
  return db.all<StoredVersion>(
    `SELECT version, snapshot, engine, schema, first_seen, ts AS in_force_since, origin
     FROM policy_versions JOIN policy_observations USING (version)
     WHERE id IN (SELECT max(id) FROM policy_observations GROUP BY version) ORDER BY id DESC LIMIT ?`,
    limit,
  );
}

export function recordVersion(db: Database, version: string, snapshot: string, origin: Origin, ts: string): void {
  if (listVersions(db, 1)[0]?.version === version) return;
  db.run("INSERT OR IGNORE INTO policy_versions VALUES (?, ?, ?, ?, ?)", version, snapshot, VERSION, SCHEMA, ts);
  db.run("INSERT INTO policy_observations (ts, version, origin) VALUES (?, ?, ?)", ts, version, origin);
}
