import { passGate } from "../../app/change-policy.ts";
import { type FrictionReport, frictionReport, type Proposal, type Rate } from "../../app/friction.ts";
import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { openWorld } from "../../app/world.ts";
import { grantStanding, standingScope } from "../../auth/standing.ts";
import { DobermanError } from "../../core/errors.ts";
import { plural, printable } from "../../core/text.ts";
import { classRevealer } from "../../store/path-class.ts";
import type { Handler } from "../command.ts";
import { countOption } from "../options.ts";
import { bold, cyan, dim, print, printJson, table } from "../output.ts";
import { terminalPrompter } from "../prompts.ts";

type Reveal = (text: string) => string;

const BAR_WIDTH = 30;
const TOP = 10;
const WEEKS = 12;

function section(title: string, rows: string[][]): void {
  if (rows.length > 0) print(`\n${bold(title)}\n${table(rows, "  ")}`);
}

function rateRows(rates: Record<string, Rate>, reveal: Reveal): string[][] {
  return Object.entries(rates).slice(0, TOP).map((
    [key, { n, approved, rate }],
  ) => [reveal(key), `${n} asked`, `${approved} approved`, `${Math.round(rate * 100)}%`]);
}

function trendRows(trend: FrictionReport["trend"]): string[][] {
  const weeks = Object.entries(trend).slice(-WEEKS);
  const most = Math.max(1, ...weeks.map(([, week]) => week.interventions));
  return weeks.map(([monday, { interventions, decisions }]) => {
    const filled = Math.ceil(interventions / most * BAR_WIDTH);
    const bar = cyan("█".repeat(filled)) + dim("·".repeat(BAR_WIDTH - filled));
    return [monday, bar, `${interventions} in ${plural(decisions, "decision")}`];
  });
}

function proposalRow({ id, action_type, target_path_class, occurrences }: Proposal, reveal: Reveal): string[] {
  return [id, reveal(standingScope(action_type, target_path_class)), `approved ${occurrences} of ${occurrences} times`];
}

function printReport(report: FrictionReport, reveal: Reveal): void {
  const { decisions, sessions, interventions, interventions_per_session: perSession, blocks, proposals } = report;
  if (decisions === 0) return print("No decisions are logged here yet. `doberman setup` puts Doberman to work.");
  const within = sessions > 0 ? ` in ${plural(sessions, "session")}` : "";
  print(`${bold("Friction")} over the last ${plural(decisions, "decision")}${within}`);
  const each = perSession === null ? "" : ` (${Number(perSession.toFixed(1))} per session)`;
  print(`  ${plural(interventions, "intervention")}${each}, ${blocks} blocked`);
  section("Top AUTH reasons, with approval rates", rateRows(report.approval_rate_by_reason, reveal));
  section("Approval rates by target class", rateRows(report.approval_rate_by_target, reveal));
  const softened = report.softened_reason_codes.slice(0, TOP);
  section("Let through by the enforcement dial", softened.map((row) => row.map(String).map(reveal)));
  section("Weekly trend of interventions", trendRows(report.trend));
  section("Proposals", proposals.map((proposal) => proposalRow(proposal, reveal)));
  print(
    proposals.length > 0
      ? `\nTo stop asking about one for ${proposals[0].ttl_days} days: doberman tune --accept ${proposals[0].id}`
      : "\nNo proposals: only role_out_of_scope questions that you approved every time can earn one.",
  );
}

async function accept(workspace: Workspace, proposal: Proposal, reveal: Reveal): Promise<void> {
  const { action_type, target_path_class, agent_role, ttl_days } = proposal;
  const scope = standingScope(action_type, target_path_class);
  print(`${reveal(proposal.what_would_loosen)} ${proposal.why}`);
  const change = { what: `standing elevation: ${scope}`, from: "AUTH", to: `PASS for ${ttl_days} days` };
  await passGate(workspace, change, terminalPrompter);
  const id = await grantStanding(workspace, agent_role, scope);
  print(`Granted elevation ${id} for ${ttl_days} days. To end it early: doberman revoke ${id}`);
}

export const tune: Handler = async ({ options, path }) => {
  const limits = { last: countOption(options, "last", 1), minOccurrences: countOption(options, "min-occurrences", 1) };
  const workspace = await openWorkspace(path);
  const report = await frictionReport(workspace, limits);
  if (options.json && options.accept === undefined) return printJson(report);

  const { place, files } = openWorld(path);
  const classes = workspace.key.exists() ? Object.keys(report.approval_rate_by_target) : [];
  const named = await classRevealer(classes, place.root, files, workspace.fingerprint);
  const reveal = (text: string) => printable(named(text));
  if (options.accept === undefined) return printReport(report, reveal);
  const proposal = report.proposals.find(({ id }) => id === options.accept);
  if (!proposal) {
    throw new DobermanError(`No current proposal has the id ${reveal(String(options.accept))}. Run \`doberman tune\`.`);
  }
  await accept(workspace, proposal, reveal);
};
