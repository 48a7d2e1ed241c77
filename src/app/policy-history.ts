/** The ledger and the policy versions as data. Nothing here writes. */
import { type Entry, readRows, withLedger } from "../store/ledger.ts";
import { listVersions, type StoredVersion, versionOf } from "../store/versions.ts";
import { assess, conclude } from "./assess-policy.ts";
import type { Workspace } from "./workspace.ts";

/** `verified` is false for a row that this user's key did not sign. */
export type HistoryRow = Entry & { id: number; verified: boolean };

/** Newest first. */
export async function policyHistory({ stateDir, key }: Workspace, last = -1): Promise<HistoryRow[]> {
  const rows = await withLedger(stateDir, false, (db) => readRows(db, key, last)) ?? [];
  return rows.map(({ previous: _previous, mac: _mac, ...row }) => row);
}

export async function policyVersions({ stateDir }: Workspace): Promise<StoredVersion[]> {
  return await withLedger(stateDir, false, (db) => listVersions(db)) ?? [];
}

export interface Verified {
  status: "mismatch" | "drift" | "unledgered" | "ok";
  versions: number;
  /** Versions whose stored bytes no longer have that hash. */
  mismatched: string[];
  /** The version that the files describe, and the last one recorded. */
  current: string;
  recorded: string | null;
  /** Versions that a command made, with no signed row to show for it. */
  unledgered: string[];
  warnings: string[];
}

export async function verifyPolicy(workspace: Workspace): Promise<Verified> {
  const assessment = await assess(workspace, { thorough: true });
  const { warnings } = (await conclude(assessment)).inForce;
  const { version: current } = (await conclude({ ...assessment, settings: assessment.wanted })).inForce;
  const stored = await policyVersions(workspace);
  const vouched = new Set(
    (await policyHistory(workspace)).filter((row) => row.verified).map((row) => row.policy_version),
  );
  const hashes = await Promise.all(stored.map(({ snapshot }) => versionOf(snapshot)));
  const mismatched = stored.map(({ version }) => version).filter((version, n) => version !== hashes[n]);
  const unledgered = stored.filter(({ version, origin }) => origin === "change" && !vouched.has(version))
    .map(({ version }) => version);
  const recorded = stored[0]?.version ?? null;
  const status = mismatched.length > 0
    ? "mismatch"
    : current !== recorded || Object.keys(assessment.faults).length > 0
    ? "drift"
    : unledgered.length > 0 || assessment.ledger.damage
    ? "unledgered"
    : "ok";
  return { status, versions: stored.length, mismatched, current, recorded, unledgered, warnings };
}
