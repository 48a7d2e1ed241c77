/** With no value each dial shows what is in force; with one it goes through the chokepoint. */
import { acceptPolicy, changePolicy, type ChangeResult } from "../../app/change-policy.ts";
import { peekPolicy, policyInForce } from "../../app/policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { UsageError } from "../../core/errors.ts";
import type { Policy, Role } from "../../core/policy.ts";
import { printable } from "../../core/text.ts";
import { describe } from "../../policy/compare.ts";
import type { Edit } from "../../policy/document.ts";
import { patternsOf } from "../../policy/patterns.ts";
import { fileInfo } from "../../store/files.ts";
import type { Handler, Invocation } from "../command.ts";
import { print, printJson, table, warn } from "../output.ts";
import { terminalPrompter } from "../prompts.ts";

/** What was shown as in force stays in force, but a folder that Doberman does not govern yet is left untouched. */
async function policyAt(path: string): Promise<Policy> {
  const workspace = await openWorkspace(path);
  const { policy, warnings } = await (fileInfo(workspace.stateDir) ? policyInForce : peekPolicy)(workspace);
  warn(warnings);
  return policy;
}

function tell({ changes, warnings, version }: ChangeResult, { options }: Invocation, ifNone: string): void {
  const made = changes.map(({ key, from, to, classification }) => ({ key, from, to, classification }));
  if (options.json) printJson({ changes: made, version });
  else print(printable(made.map(describe).join("\n")) || ifNone);
  warn(warnings);
}

export async function change(invocation: Invocation, edits: readonly Edit[]): Promise<void> {
  const { path, options: { reason = "" } } = invocation;
  const result = await changePolicy(await openWorkspace(path), edits, terminalPrompter, `${reason}`);
  tell(result, invocation, printable(`No change: ${edits[0].key} is already ${edits[0].set ?? "as you ask"}.`));
}

function valueOf(word: string): string | number {
  return /^\d*\.?\d+$/.test(word) ? Number(word) : word;
}

function dial(key: string, read: (policy: Policy) => string | number): Handler {
  return async (invocation) => {
    const { operands: [word], options, path } = invocation;
    if (word !== undefined) return change(invocation, [{ key, set: valueOf(word) }]);
    const value = read(await policyAt(path));
    options.json ? printJson({ [key]: value }) : print(`${value}`);
  };
}

function dials(key: string, read: (policy: Policy) => Record<string, number>): Handler {
  return async (invocation) => {
    const { operands: [name, word], options, path } = invocation;
    if (word !== undefined) return change(invocation, [{ key: `${key}.${name}`, set: valueOf(word) }]);
    if (name !== undefined) throw new UsageError(`Give ${name} a value, or leave it out to see them all.`);
    const values = read(await policyAt(path));
    options.json ? printJson(values) : print(table(Object.entries(values).map(([name, value]) => [name, `${value}`])));
  };
}

export const mode = dial("mode", (policy) => policy.mode);
export const enforcement = dial("enforcement", (policy) => policy.enforcement);
export const messageTone = dial("message_tone", (policy) => policy.messageTone);
export const approvalsTtl = dial("approval_memory_seconds", (policy) => policy.approvalMemorySeconds);
export const prefs = dials("preferences", (policy) => policy.preferences);
export const egressVelocity = dials(
  "egress_velocity_thresholds",
  ({ egressVelocity: { burst, volumeBytes, fanout } }) => ({ burst, volume_bytes: volumeBytes, fanout }),
);

export const enableDefaultRole: Handler = (invocation) =>
  change(invocation, [{ key: "default_role_enabled", set: true }]);
export const disableDefaultRole: Handler = (invocation) =>
  change(invocation, [{ key: "default_role_enabled", set: false }]);

function roleLines({ name, within, ...lists }: Role): string[] {
  const rows = (["allowed", "suspicious", "blocked"] as const)
    .map((list) => [list, patternsOf(lists[list]).join(" ") || "nothing"]);
  return [name, table(rows, "  "), ...within ? ["and, until `doberman policy-accept`:", ...roleLines(within)] : []];
}

export const role: Handler = async ({ path, options }) => {
  const { role } = await policyAt(path);
  if (options.json) return printJson({ role });
  print(role ? printable(roleLines(role).join("\n")) : "none");
};

export const accept: Handler = async (invocation) => {
  const { path, options: { reason = "" } } = invocation;
  const result = await acceptPolicy(await openWorkspace(path), terminalPrompter, `${reason}`);
  tell(result, invocation, "Nothing is waiting: the files are the policy in force.");
};
