/** The only code that writes the ledger and the anchor. */
import { DobermanError } from "../core/errors.ts";
import { maskSecrets } from "../detect/secrets.ts";
import { describe, type Difference } from "../policy/compare.ts";
import { anchorPath, type PolicyInForce, writeAnchor } from "../store/anchor.ts";
import { sha256 } from "../store/digest.ts";
import { chainRows, claim, type Entry, insertRows, withLedger } from "../store/ledger.ts";
import { withLock } from "../store/lock.ts";
import { removeFile } from "../store/text-file.ts";
import { recordVersion } from "../store/versions.ts";
import { assess, type Assessment, conclude, heldBack, previewPolicy } from "./assess-policy.ts";
import { ledgerStamp } from "./policy-files.ts";
import type { Workspace } from "./workspace.ts";

export interface Attempt {
  differences: readonly Difference[];
  /** The factor that was shown, "auto" or "file" where none is needed, or why the attempt failed. */
  method: string;
  approved: boolean;
  reason: string;
}

const MAX_TEXT = 300;

const lockOf = ({ place }: Workspace) => `${place.configDir}/policy.lock`;

/** Gives `work` the policy as it stands, while no other process can change it. */
export function withPolicy<T>(workspace: Workspace, work: (assessment: Assessment) => Promise<T>): Promise<T> {
  return withLock(lockOf(workspace), async () => work(await assess(workspace)));
}

function entriesOf({ differences, method, approved, reason }: Attempt, ts: string, version: string): Entry[] {
  const scrubbed = (text: string) =>
    [...maskSecrets(text).toWellFormed().replaceAll("\0", "")].slice(0, MAX_TEXT).join("");
  return differences.map(({ key, from, to, classification }) => ({
    ts,
    rule_id: key,
    from_state: scrubbed(from),
    to_state: scrubbed(to),
    classification,
    reason: scrubbed(reason),
    approval_method: method,
    approved,
    approved_by: approved ? (["auto", "file"].includes(method) ? "doberman" : "user") : null,
    policy_version: version,
  }));
}

/** What the files did by themselves. Another key's ledger is not ours to fill with that. */
function edits(assessment: Assessment): Attempt[] {
  const { followed, held, ledger } = assessment;
  const refused = heldBack(assessment).filter((change) => !held?.includes(describe(change)));
  const reason = "A policy file was edited.";
  return ledger.foreign ? [] : [
    { differences: followed, method: "file", approved: true, reason },
    { differences: refused, method: "unapproved_edit", approved: false, reason },
  ];
}

async function anchor(workspace: Workspace, assessment: Assessment, inForce: PolicyInForce, isRecorded = true) {
  const { root, main, settings, floor, ledger, texts, movedFrom } = assessment;
  const expiry = (settings.enforcement_expires_at ?? 0) * 1000;
  const until = inForce.policy.enforcement !== "enforce" && expiry > assessment.now ? expiry : undefined;
  const held = heldBack(assessment).map(describe);
  const inputs = isRecorded ? [texts, ledger.stamp] : null;
  await writeAnchor(workspace, { root, main, settings, floor, held, ledger, inForce, until }, inputs);
  if (movedFrom) removeFile(anchorPath(workspace, movedFrom));
}

/**
 * Makes `assessment` the policy in force, inside `withPolicy`. The ledger comes first and the anchor last, so a process
 * killed in between has loosened nothing.
 */
export async function record(workspace: Workspace, assessment: Assessment, attempt?: Attempt): Promise<PolicyInForce> {
  const { snapshot, inForce } = await conclude(assessment);
  const { key, stateDir } = workspace;
  const { foreign, head } = assessment.ledger;
  const ts = new Date().toISOString();
  const attempts = [...edits(assessment), ...attempt ? [attempt] : []];
  const entries = attempts.flatMap((attempt) => entriesOf(attempt, ts, inForce.version));
  const origin = attempt?.approved ? "change" : assessment.ledger.stamp && "observed" || "decision";
  const rows = await withLedger(stateDir, true, async (db) => {
    const rows = await chainRows(db, key, head, entries);
    if (!foreign) await claim(db, key, await sha256(assessment.root));
    db.transaction(() => {
      insertRows(db, rows);
      if (!foreign) recordVersion(db, inForce.version, snapshot, origin, ts);
    });
    return rows;
  });
  const ledger = { ...assessment.ledger, head: rows?.at(-1)?.mac ?? head, stamp: ledgerStamp(workspace) };
  await anchor(workspace, { ...assessment, ledger }, inForce);
  return inForce;
}

/**
 * A ledger or an anchor that cannot be written does not keep a call from being judged. `current` is asked again under
 * the lock, so that of many parallel hooks only the first does the work.
 */
export function followFiles(
  workspace: Workspace,
  current: () => Promise<PolicyInForce | undefined>,
): Promise<PolicyInForce> {
  const despite = (error: unknown, inForce: PolicyInForce) => {
    if (!(error instanceof DobermanError)) throw error;
    const told = inForce.warnings.some((warning) => warning.includes(error.message));
    return told ? inForce : { ...inForce, warnings: [...inForce.warnings, error.message] };
  };
  const follow = (assessment: Assessment) =>
    record(workspace, assessment).catch(async (error) => {
      const { inForce } = await conclude(assessment);
      await anchor(workspace, assessment, inForce, false);
      return despite(error, inForce);
    });
  return withLock(lockOf(workspace), async () => await current() ?? follow(await assess(workspace)))
    .catch(async (error) => despite(error, await previewPolicy(workspace)));
}

/** For `uninstall`, once it has passed the gate: the repo is then new to Doberman again. */
export async function forgetPolicy(workspace: Workspace): Promise<void> {
  removeFile(anchorPath(workspace, await sha256(workspace.place.root)));
}
