import { policyHistory, policyVersions, verifyPolicy } from "../../app/policy-history.ts";
import { peekPolicy, policyInForce } from "../../app/policy.ts";
import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { DobermanError, UsageError } from "../../core/errors.ts";
import { plural, printable } from "../../core/text.ts";
import { localTime } from "../../dash/view.ts";
import { describe } from "../../policy/compare.ts";
import { versionOf } from "../../store/versions.ts";
import type { Handler, Invocation } from "../command.ts";
import { countOption } from "../options.ts";
import { dim, green, print, printJson, red, table, warn } from "../output.ts";

const cell = (value: unknown) => printable(`${value}`).replaceAll("\n", " ");
/** A forged row may hold anything. */
const time = (ts: string) => Date.parse(ts) ? localTime(ts) : "?";

export const history: Handler = async ({ path, options }) => {
  const last = countOption(options, "last") ?? 20;
  const workspace = await openWorkspace(path);
  warn((await peekPolicy(workspace)).warnings);
  const rows = await policyHistory(workspace, last);
  if (options.json) return printJson(rows);
  const lines = rows.map((row) => [
    time(row.ts),
    !row.verified ? red("UNSIGNED") : row.approved ? green("approved") : red("denied"),
    cell(row.classification),
    cell(row.approval_method),
    cell(describe({ key: row.rule_id, from: row.from_state, to: row.to_state })) +
    dim(`  ${cell(row.reason)}`.trimEnd()),
  ]);
  print(
    rows.length ? table([["TIME", "RESULT", "KIND", "HOW", "CHANGE"].map(dim), ...lines]) : "No changes yet.",
  );
};

const VERDICTS = {
  mismatch:
    "a stored version no longer has its hash. Move .doberman/policies.db aside, then run `doberman policy-accept`",
  drift: "the policy on disk is not the last recorded one. `doberman policy-versions` records what is not weaker",
  unledgered: "the ledger does not account for every change. See `doberman policy-history`",
  ok: "the policy on disk is the last recorded one",
};

async function verify(workspace: Workspace, { json }: Invocation["options"]): Promise<number> {
  const { warnings, ...result } = await verifyPolicy(workspace);
  json ? printJson(result) : print(`${result.status}: ${VERDICTS[result.status]}.`);
  warn(warnings);
  return result.status === "ok" ? 0 : 1;
}

async function show(workspace: Workspace, { show, json }: Invocation["options"]): Promise<void> {
  const digits = /^(?:pv1:)?([\da-f]{8,64})$/.exec(`${show}`.toLowerCase())?.[1];
  if (!digits) throw new UsageError("--show takes a version, or at least its first 8 hex digits.");
  const found = (await policyVersions(workspace)).filter(({ version }) => version.startsWith(`pv1:${digits}`));
  if (found.length !== 1) {
    throw new DobermanError(`${plural(found.length, "version")} start so. \`doberman policy-versions\` lists them.`);
  }
  const [{ version, snapshot }] = found;
  if (await versionOf(snapshot) !== version) throw new DobermanError(`mismatch: ${VERDICTS.mismatch}.`);
  const shown = { version, snapshot: JSON.parse(snapshot) };
  json ? printJson(shown) : print(printable(JSON.stringify(shown, null, 2)));
}

export const versions: Handler = async ({ path, options }) => {
  const workspace = await openWorkspace(path);
  if (options.verify) return verify(workspace, options);
  if (options.show !== undefined) return show(workspace, options);
  warn((await policyInForce(workspace)).warnings);
  const listed = await policyVersions(workspace);
  if (options.json) return printJson(listed.map(({ snapshot: _, ...version }) => version));
  const lines = listed.map((row) => [cell(row.version).slice(0, 16), time(row.in_force_since), cell(row.origin)]);
  print(table([["VERSION", "IN FORCE SINCE", "ORIGIN"].map(dim), ...lines]));
};
