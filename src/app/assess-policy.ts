/** Works out the policy in force from the files, the ledger and the user's anchor. Writes nothing. */
import { DobermanError, messageOf } from "../core/errors.ts";
import type { Role } from "../core/policy.ts";
import { printable } from "../core/text.ts";
import type { Mode } from "../core/verdict.ts";
import { type Change, changesBetween, describe, raisedTo, weakens, withChanges } from "../policy/compare.ts";
import { readDocument } from "../policy/document.ts";
import { POLICIES, RECORDED, ROLE, type Schema, TEAM, validate } from "../policy/schema.ts";
import {
  BUILT_IN_ROLES,
  defaultSettings,
  overlay,
  roleOf,
  type Settings,
  type Stated,
  toPolicy,
} from "../policy/settings.ts";
import { type Anchor, type PolicyInForce, readAnchor } from "../store/anchor.ts";
import { fileInfo } from "../store/files.ts";
import { sha256 } from "../store/digest.ts";
import { audit, ownerOf, readRows, withLedger } from "../store/ledger.ts";
import { listVersions, snapshotOf, versionOf } from "../store/versions.ts";
import { ledgerStamp, mainCheckout, POLICY_FILES, type PolicyTexts, readPolicyTexts } from "./policy-files.ts";
import type { Workspace } from "./workspace.ts";

/** What was in force before this look at the files. */
type Past = Pick<Anchor, "settings" | "ledger"> & Partial<Pick<Anchor, "floor" | "held">> & {
  /** The anchor of the place that the repo was moved from. */
  movedFrom?: string;
};

export interface Assessment extends Past, Pick<Anchor, "root" | "main"> {
  now: number;
  floor: Stated;
  texts: PolicyTexts;
  /** What the files ask for. */
  wanted: Settings;
  /** The part of that which `settings` has just taken over. */
  followed: Change[];
  /** Why a file cannot be read. */
  faults: Partial<Record<keyof PolicyTexts, string>>;
}

export const FOREIGN = "This repo's policy was recorded under another key, so it cannot be loosened from here. " +
  "Use the HOME and XDG_CONFIG_HOME that it was set up with. If that key is gone, delete .doberman/policies.db.";

/** A record that nothing vouches for can still be trusted to raise. */
function raisedByRecord(base: Settings, record: unknown): Settings {
  const result = validate(RECORDED, record);
  return "value" in result ? raisedTo(base, overlay(base, result.value)) : base;
}

function recordedSettings(snapshot = "{}"): unknown {
  try {
    return JSON.parse(snapshot).doc;
  } catch {
    return undefined;
  }
}

async function recall(workspace: Workspace, thorough: boolean, main?: string): Promise<Past> {
  const { key, place, stateDir } = workspace;
  const stored = readAnchor(workspace, await sha256(place.root));
  const own = await stored?.authentic();
  const stamp = ledgerStamp(workspace);
  if (own?.ledger.stamp === stamp && !thorough) return own;

  const inherited = main ? await readAnchor(workspace, await sha256(main))?.authentic() : undefined;
  const settings = own?.settings ?? raisedByRecord(inherited?.settings ?? defaultSettings(), stored?.claimed.settings);
  const head = own?.ledger.head ?? "";
  const without = (damage?: string) => ({ ...own, settings, ledger: { head, stamp, damage, foreign: false } });
  const past = await withLedger(stateDir, false, async (db): Promise<Past> => {
    const owner = await ownerOf(db, key);
    const foreign = owner?.mine === false && (own?.ledger.foreign ?? true);
    const earlier = !own && owner?.mine ? await readAnchor(workspace, owner.anchor)?.authentic() : undefined;
    // Approvals follow a repo that moves, but not a copy: a ledger can be copied into any repo.
    const moved = earlier && !fileInfo(earlier.root) ? earlier : undefined;
    const known = own ?? moved;
    const checked = audit(foreign ? [] : await readRows(db, key), known?.ledger.head ?? "");
    const base = moved?.settings ?? raisedByRecord(settings, earlier?.settings);
    const upToDate = !foreign && known?.ledger.head === checked.head;
    return {
      ...known,
      movedFrom: moved && owner!.anchor,
      settings: upToDate ? base : raisedByRecord(base, recordedSettings(listVersions(db, 1)[0]?.snapshot)),
      ledger: { head: checked.head, stamp, damage: foreign ? undefined : checked.damage, foreign },
    };
  }).catch((error) => without(`cannot be read (${messageOf(error)})`));
  return past ?? without(audit([], head).damage);
}

/** What the files ask for. A file that cannot be read goes on saying what it said in `past`. */
export function readWanted(texts: PolicyTexts, past: Past): Pick<Assessment, "wanted" | "floor" | "faults"> {
  const faults: Assessment["faults"] = {};
  function read(file: keyof PolicyTexts, schema: Schema<Stated>, ifBroken: Stated): Stated {
    const text = texts[file];
    try {
      if (typeof text === "string") return readDocument(POLICY_FILES[file], text, schema);
      if (text) throw new DobermanError(`${POLICY_FILES[file]} cannot be read: ${text.unreadable}.`);
      return {};
    } catch (error) {
      faults[file] = messageOf(error);
      return ifBroken;
    }
  }
  const policies = read("policies", POLICIES, { ...past.settings, roles: [] });
  const role = read("role", ROLE, { roles: past.settings.roles });
  const team = read("team", TEAM, {});
  const floor = read("floor", POLICIES, Object.keys(past.floor ?? {}).length > 0 ? past.floor! : { mode: "paranoid" });
  const all = (key: "protected_paths" | "sensitive_paths" | "protected_branches") =>
    [policies, role, team].flatMap((stated) => stated[key] ?? []);
  const wanted = overlay(defaultSettings(), {
    ...policies,
    roles: role.roles ?? [],
    protected_paths: all("protected_paths"),
    sensitive_paths: all("sensitive_paths"),
    protected_branches: all("protected_branches"),
  });
  return { wanted, floor, faults };
}

/** The ledger's rows are checked if its file has changed, or if `thorough`. */
export async function assess(workspace: Workspace, { thorough = false } = {}): Promise<Assessment> {
  const { root } = workspace.place;
  const main = mainCheckout(root);
  const past = await recall(workspace, thorough, main);
  const texts = readPolicyTexts(workspace, main);
  const files = readWanted(texts, past);
  // An unapproved `off` is clamped to `enforce`, even where `monitor` was approved.
  const clamped = files.wanted.enforcement === "off" && past.settings.enforcement === "monitor";
  const followed = changesBetween(past.settings, clamped ? { ...files.wanted, enforcement: "enforce" } : files.wanted)
    .filter((change) => !weakens(change));
  const settings = withChanges(past.settings, followed);
  return { ...past, ...files, now: Date.now(), root, main, texts, followed, settings };
}

/** The weakenings that the files ask for and no person has accepted. */
export function heldBack({ settings, wanted, faults }: Assessment): Change[] {
  return faults.policies || faults.role || faults.team ? [] : changesBetween(settings, wanted).filter(weakens);
}

export function aboveFloor(settings: Settings, floor: Stated): Settings {
  return raisedTo(settings, overlay(settings, floor));
}

function warningsOf(assessment: Assessment): string[] {
  const { faults, ledger } = assessment;
  const held = heldBack(assessment).map(describe);
  const listed = [...held.slice(0, 5), ...held.length > 5 ? [`${held.length - 5} more`] : []].join("; ");
  return [
    ...Object.values(faults).map((fault) => `${fault} The last policy stays in force until the file is fixed.`),
    held.length > 0 && `The policy files are weaker than the policy in force, which stays (${listed}). ` +
      (ledger.foreign ? FOREIGN : "If you meant that, run `doberman policy-accept`; if not, restore them."),
    ledger.damage && `The policy ledger ${ledger.damage}. The last policy stays in force. ` +
      "Look at `doberman policy-history`, then run `doberman policy-accept`.",
  ].filter((warning) => typeof warning === "string").map(printable);
}

/** The role where role.yaml gives none. It is never recorded as a setting, so a role.yaml replaces it at once. */
function standInRole({ wanted, faults }: Assessment, { default_role_enabled }: Settings): Role[] {
  if (wanted.roles.length > 0) return [];
  // Whoever wrote a role.yaml meant to have a role.
  if (faults.role) return [roleOf("restricted")];
  return default_role_enabled ? [roleOf("default", BUILT_IN_ROLES.default)] : [];
}

export async function conclude(
  assessment: Assessment,
  mode?: Mode,
): Promise<{ inForce: PolicyInForce; snapshot: string }> {
  const settings = aboveFloor(assessment.settings, assessment.floor);
  settings.mode = mode ?? settings.mode;
  const roles = [...settings.roles, ...standInRole(assessment, settings)];
  const policy = toPolicy({ ...settings, roles }, assessment.now);
  const snapshot = snapshotOf(settings, policy);
  return { inForce: { policy, version: await versionOf(snapshot), warnings: warningsOf(assessment) }, snapshot };
}

export async function previewPolicy(workspace: Workspace, mode?: Mode): Promise<PolicyInForce> {
  return (await conclude(await assess(workspace), mode)).inForce;
}
