import { peekPolicy } from "../../app/policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { dropGrants, listGrants } from "../../auth/grants.ts";
import { age } from "../../auth/shelf.ts";
import { DobermanError } from "../../core/errors.ts";
import { plural, printable } from "../../core/text.ts";
import type { Handler } from "../command.ts";
import { print, printJson, warn } from "../output.ts";

export const approvalsStatus: Handler = async ({ options, path }) => {
  const workspace = await openWorkspace(path);
  const { policy: { approvalMemorySeconds: seconds }, warnings } = await peekPolicy(workspace);
  warn(warnings);
  const remembered = (await listGrants(workspace, "memory")).filter(({ since }) => age(since) < seconds * 1000).length;
  if (options.json) return printJson({ version: 1, enabled: seconds > 0, ttl_seconds: seconds, remembered });
  print(`Approval memory: ${plural(seconds, "second")}${seconds > 0 ? "" : " (disabled)"}`);
  print(`Remembered now: ${plural(remembered, "approval")}`);
};

export const approvalsClear: Handler = async ({ path }) => {
  print(`Forgot ${plural(await dropGrants(await openWorkspace(path), ["memory"]), "remembered approval")}.`);
};

export const revoke: Handler = async ({ operands: [id], path }) => {
  if (await dropGrants(await openWorkspace(path), ["standing", "elevation", "once"], id.toLowerCase()) === 0) {
    throw new DobermanError(`No elevation has the id ${printable(id)}. \`doberman status\` lists those in force.`);
  }
  print(`Revoked ${id}.`);
};
