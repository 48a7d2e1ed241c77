/** The one chokepoint: every change of policy, and every other gated action, passes here and is ledgered. */
import { askGate, type GateResult, type Prompter } from "../auth/gate.ts";
import { DobermanError, UsageError } from "../core/errors.ts";
import { type Enforcement, ENFORCEMENTS } from "../core/policy.ts";
import { printableLine } from "../core/text.ts";
import { type Change, changesBetween, describe, type Difference, weakens, withChanges } from "../policy/compare.ts";
import { type Edit, editDocument } from "../policy/document.ts";
import { POLICIES, validate } from "../policy/schema.ts";
import { toPolicy } from "../policy/settings.ts";
import type { PolicyInForce } from "../store/anchor.ts";
import { makeStateDir } from "../store/files.ts";
import { RESTART } from "../store/ledger.ts";
import { replaceText } from "../store/text-file.ts";
import { aboveFloor, type Assessment, FOREIGN, heldBack, readWanted } from "./assess-policy.ts";
import { POLICY_FILES } from "./policy-files.ts";
import { record, withPolicy } from "./record-policy.ts";
import type { Workspace } from "./workspace.ts";

export type ChangeResult = PolicyInForce & { changes: Difference[] };

interface Plan {
  changes: Change[];
  /** How things stand once the changes are made. */
  after: Assessment;
  /** Set where no factor can allow it. */
  barred?: GateResult;
}

async function carryOut(workspace: Workspace, plan: (now: Assessment) => Plan, prompter: Prompter, reason: string) {
  const proposed = await withPolicy(workspace, async (assessment) => {
    const proposed = plan(assessment);
    await record(workspace, assessment);
    return proposed;
  });
  const { changes, after: { ledger, wanted } } = proposed;
  const loosens = changes.some(weakens);
  const lines = changes.map((change) => `  ${printableLine(describe(change))}`);
  const question = ["This loosens Doberman:", ...lines, "Go ahead?"].join("\n");
  const { method, refusal }: GateResult = !loosens
    ? { method: "auto" }
    : ledger.foreign
    ? { method: "other_key", refusal: FOREIGN }
    : proposed.barred ?? await askGate(workspace.place.configDir, question, prompter);

  // No lock is held while a person thinks, so what they agreed to is checked against the files again.
  return withPolicy(workspace, async (assessment): Promise<ChangeResult> => {
    const attempt = { differences: changes, method, approved: true, reason };
    const refuse = async (method: string, message: string) => {
      await record(workspace, assessment, { ...attempt, method, approved: false });
      return new DobermanError(`${message} Nothing changed.`);
    };
    if (refusal) throw await refuse(method, refusal);
    const { after, changes: latest } = plan(assessment);
    const asShown = `${latest.map(describe)}` === `${changes.map(describe)}` &&
      changesBetween(wanted, after.wanted).length === 0;
    if (latest.some(weakens) && !asShown) {
      throw await refuse("changed_meanwhile", "The policy was changed by something else meanwhile. Try again.");
    }
    const text = after.texts.policies;
    const save = () => {
      if (typeof text !== "string" || text === assessment.texts.policies) return;
      makeStateDir(workspace.stateDir);
      replaceText(`${assessment.root}/${POLICY_FILES.policies}`, text);
    };
    // In this order, a process killed halfway leaves a file that is stricter than the record, and is simply followed.
    if (!loosens) save();
    const inForce = await record(workspace, after, { ...attempt, differences: latest });
    if (loosens) save();
    return { ...inForce, changes: latest };
  });
}

function refuseIfBroken(...faults: (string | undefined)[]): void {
  const fault = faults.find(Boolean);
  if (fault) throw new DobermanError(`${fault} Fix that first. Nothing changed.`);
}

/** Turning enforcement down starts afresh, or an end time that has passed would undo it at once. */
function withoutOldExpiry({ settings, now }: Assessment, edits: readonly Edit[]): readonly Edit[] {
  const level = (name: unknown) => ENFORCEMENTS.indexOf(name as Enforcement);
  const present = level(toPolicy(settings, now).enforcement);
  return edits.some(({ key, set }) => key === "enforcement" && level(set) < present)
    ? [...edits, { key: "enforcement_expires_at", set: null }]
    : edits;
}

function planEdits(assessment: Assessment, asked: readonly Edit[]): Plan {
  const { settings, floor, faults } = assessment;
  refuseIfBroken(faults.policies);
  const edits = withoutOldExpiry(assessment, asked);
  const policies = editDocument(POLICY_FILES.policies, `${assessment.texts.policies ?? ""}`, edits);
  const texts = { ...assessment.texts, policies };
  const { wanted, faults: caused } = readWanted(texts, assessment);
  refuseIfBroken(caused.policies);
  // A weakening that was already waiting in the files does not ride along with a change to another key.
  const waiting = changesBetween(settings, assessment.wanted).map(describe);
  const named = edits.filter(({ remove }) => !remove).map(({ key }) => key);
  const changes = changesBetween(settings, wanted)
    .filter((change) => named.includes(change.key) || !waiting.includes(describe(change)));
  const after = { ...assessment, texts, wanted, settings: withChanges(settings, changes) };
  const [overruled] = changesBetween(aboveFloor(after.settings, floor), after.settings)
    .filter(({ key }) => named.includes(key));
  const refusal = `The administrator's ${POLICY_FILES.floor} does not allow that ${overruled?.key} setting.`;
  if (overruled && changes.length === 0) throw new DobermanError(refusal);
  return { changes, after, barred: overruled && { method: "admin_floor", refusal } };
}

/** Edits policies.yaml. What strengthens applies at once; what weakens needs the gate. Throws if it is refused. */
export function changePolicy(workspace: Workspace, edits: readonly Edit[], prompter: Prompter, reason = "") {
  for (const { key, set, add } of edits) {
    const value = add === undefined ? set : [add];
    const result = validate(POLICIES, key.split(".").reduceRight<unknown>((inner, name) => ({ [name]: inner }), value));
    if (value !== null && value !== undefined && "fault" in result) throw new UsageError(`${key} ${result.fault}.`);
  }
  return carryOut(workspace, (assessment) => planEdits(assessment, edits), prompter, reason);
}

function planAccept(assessment: Assessment): Plan {
  const { settings, ledger, faults } = assessment;
  refuseIfBroken(faults.policies, faults.role, faults.team);
  const held = heldBack(assessment);
  const restart = ledger.damage ? [loosening({ what: RESTART, from: ledger.damage, to: "continued from here" })] : [];
  const after = { ...assessment, settings: withChanges(settings, held), ledger: { ...ledger, damage: undefined } };
  return { changes: [...restart, ...held], after };
}

/** Takes the files as they are, and lets a damaged ledger go on. */
export function acceptPolicy(workspace: Workspace, prompter: Prompter, reason = ""): Promise<ChangeResult> {
  return carryOut(workspace, planAccept, prompter, reason);
}

/** These three go in the ledger, so they name no command, file or secret of an agent's. */
export type GatedAction = { what: string; from: string; to: string };

function loosening({ what, from, to }: GatedAction): Change {
  return { key: what, from, to, classification: "weaken", apply() {} };
}

/** For a loosening that is not a setting. Returns if a person allowed it, and throws a DobermanError if not. */
export async function passGate(workspace: Workspace, action: GatedAction, prompter: Prompter): Promise<void> {
  await carryOut(workspace, (after) => ({ changes: [loosening(action)], after }), prompter, "");
}
