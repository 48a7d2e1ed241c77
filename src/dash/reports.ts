/** What the page draws below the feed. */
import { basename } from "node:path";
import { frictionReport } from "../app/friction.ts";
import { policyHistory } from "../app/policy-history.ts";
import { peekPolicy } from "../app/policy.ts";
import type { Workspace } from "../app/workspace.ts";
import { REASON_CODES } from "../core/reasons.ts";
import { VERDICTS } from "../core/verdict.ts";
import { hourlyTotals, readDecisions } from "../store/log.ts";
import { ACTIONS, factsOf, localTime, meaningOf, oneLine } from "./view.ts";

const HOUR_MS = 3_600_000;
const COUNTED_STOPS = 2000;
const TOP = 6;

/** The last 24 hours by the hour, or some days by the local day. Oldest first. */
function bucketsOf(workspace: Workspace, days: number) {
  const labelOf = (time: number) => days > 1 ? localTime(time).slice(5, 10) : localTime(time).slice(11, 16);
  const now = Date.now();
  const since = days > 1 ? new Date(now).setHours(-24 * (days - 1), 0, 0, 0) : now - now % HOUR_MS - 23 * HOUR_MS;
  const buckets = new Map<string, { label: string; PASS: number; AUTH: number; BLOCK: number }>();
  for (let hour = since; hour <= now; hour += HOUR_MS) {
    buckets.set(labelOf(hour), { label: labelOf(hour), PASS: 0, AUTH: 0, BLOCK: 0 });
  }
  for (const totals of hourlyTotals(workspace.existingDb, since)) {
    const bucket = buckets.get(labelOf(Math.max(since, totals.hour)));
    if (bucket) VERDICTS.forEach((verdict) => bucket[verdict] += totals[verdict]);
  }
  return { since, buckets: [...buckets.values()] };
}

function topReasons(workspace: Workspace, since: number) {
  const stops = readDecisions(workspace.existingDb, { limit: COUNTED_STOPS, stopsOnly: true })
    .filter(({ ts }) => Date.parse(ts) >= since);
  const counts = new Map<string, number>();
  for (const code of stops.flatMap((row) => row.reason_codes)) counts.set(code, (counts.get(code) ?? 0) + 1);
  return {
    top: [...counts].sort(([, a], [, b]) => b - a).slice(0, TOP)
      .map(([code, count]) => ({ code: oneLine(code), meaning: meaningOf(code), count })),
    note: stops.length === COUNTED_STOPS ? `Among the newest ${COUNTED_STOPS} stops.` : "",
  };
}

async function friction(workspace: Workspace) {
  const report = await frictionReport(workspace);
  return {
    figures: [
      ["recent decisions", report.decisions],
      ["sessions", report.sessions],
      ["questions", report.interventions],
      ["questions a session", report.interventions_per_session?.toFixed(1) ?? "–"],
    ],
    rates: Object.entries(report.approval_rate_by_reason).slice(0, TOP)
      .map(([code, { n, rate }]) => [oneLine(code), n, `${Math.round(rate * 100)}%`]),
    weeks: Object.entries(report.trend).slice(-4).map(([monday, week]) => [monday, week.decisions, week.interventions]),
    proposals: report.proposals.map(({ id, what_would_loosen, why }) => (
      { text: oneLine(`Proposal: ${what_would_loosen} ${why}`), command: `doberman tune --accept ${id}` }
    )),
  };
}

async function policyOf(workspace: Workspace) {
  const { policy, version, warnings } = await peekPolicy(workspace);
  return {
    dials: [
      `${policy.mode} mode`,
      policy.enforcement === "enforce" ? "enforcing" : `enforcement: ${policy.enforcement}`,
    ],
    warnings: warnings.map(oneLine),
    settings: factsOf({
      Mode: policy.mode,
      Enforcement: policy.enforcement,
      Role: policy.role?.name ?? "none",
      Preferences: Object.entries(policy.preferences).map(([name, weight]) => `${name}=${weight}`).join(", "),
      "Approval memory": policy.approvalMemorySeconds ? `${policy.approvalMemorySeconds} seconds` : "off",
      "Blocked paths": policy.blockedPaths.join(", "),
      "Sensitive paths": policy.sensitivePaths.join(", "),
      "Protected branches": policy.protectedBranches.join(", "),
      "Trusted hosts": policy.trustedHosts.join(", "),
      "Trusted remotes": policy.trustedRemotes.length,
      "Command rules": policy.commands.map(({ id }) => id).join(", "),
      Exceptions: policy.exceptions.map(({ rule }) => rule).join(", "),
      Version: version.slice(0, 16),
    }),
    history: (await policyHistory(workspace, 8)).map((row) =>
      [
        localTime(row.ts).slice(0, 16),
        `${row.rule_id}: ${row.from_state} → ${row.to_state}`,
        !row.verified ? "not signed" : row.approved ? row.classification : "denied",
      ].map(oneLine)
    ),
  };
}

export async function readReports(workspace: Workspace, days: number) {
  const { since, buckets } = bucketsOf(workspace, days);
  return {
    repo: oneLine(basename(workspace.place.root)),
    filters: { action: Object.entries(ACTIONS), reason: REASON_CODES.toSorted().map((code) => [code, code]) },
    buckets,
    reasons: topReasons(workspace, since),
    friction: await friction(workspace),
    policy: await policyOf(workspace),
  };
}
