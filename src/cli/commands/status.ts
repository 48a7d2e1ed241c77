import { openRequests } from "../../app/approver.ts";
import { peekPolicy } from "../../app/policy.ts";
import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { enrolledFactors } from "../../auth/factors.ts";
import { listElevations } from "../../auth/grants.ts";
import { plural, printable, stableJson } from "../../core/text.ts";
import { VERDICTS } from "../../core/verdict.ts";
import { VERSION } from "../../core/version.ts";
import { installedHooks } from "../../hosts/install.ts";
import { obstacles } from "../../hosts/switches.ts";
import { MODE_PRESETS } from "../../policy/defaults.ts";
import { type LogRow, readDecisions, totals } from "../../store/log.ts";
import { taintSummary } from "../../store/session.ts";
import type { Handler } from "../command.ts";
import { bold, paintVerdict, print, printJson, table, warn, yellow } from "../output.ts";
import { logLines } from "./log.ts";

const DAY_MS = 86_400_000;
const STOPS_SEARCHED = 2000;

function wentUnanswered({ auth_path, auth_result }: LogRow): boolean {
  return auth_path === "queue" && (auth_result === null || auth_result === "timeout");
}

async function gather(workspace: Workspace) {
  const { place, existingDb: db } = workspace;
  const { policy, version, warnings } = await peekPolicy(workspace);
  const factors = enrolledFactors(place.configDir);
  const since = Date.now() - DAY_MS;
  const stops = readDecisions(db, { verdict: "AUTH", limit: STOPS_SEARCHED });
  const isPreset = stableJson(policy.preferences) === stableJson(MODE_PRESETS[policy.mode].preferences);
  const hooks = installedHooks(place.root).map((site) => (
    { host: site.host.name, scope: site.scope, file: site.file, obstacles: obstacles(site, place.root) }
  ));
  return {
    version: 1,
    path: place.root,
    doberman_version: VERSION,
    role: policy.role?.name ?? null,
    mode: policy.mode,
    enforcement: policy.enforcement,
    message_tone: policy.messageTone,
    prefs: policy.preferences,
    prefs_preset: isPreset ? policy.mode : null,
    policy: { version, warnings },
    twofa: factors.includes("totp"),
    password: factors.includes("password"),
    elevations: await listElevations(workspace),
    taint: taintSummary(db),
    hooks,
    excluded_from_global: hooks.some(({ scope, obstacles }) => scope === "global" && obstacles.length > 0),
    open_requests: (await openRequests(workspace)).length,
    decisions_24h: totals(db, since),
    recent_decisions: readDecisions(db, { limit: 5 }),
    missed_challenges_24h: stops.filter((row) => Date.parse(row.ts) > since && wentUnanswered(row)).length,
  };
}

export const status: Handler = async ({ options, path }) => {
  const workspace = await openWorkspace(path);
  const state = await gather(workspace);
  if (options.json) return printJson(state);
  const { hooks, enforcement, elevations, open_requests: open, missed_challenges_24h: missed } = state;
  const factors = [state.password && "password", state.twofa && "TOTP"].filter(Boolean).join(", ");
  const hookText = ({ host, scope, obstacles }: typeof hooks[number]) =>
    obstacles.length > 0 ? yellow(`${host} (${scope}, not running)`) : `${host} (${scope})`;
  const rows = {
    "Hooks": hooks.map(hookText).join(", ") || yellow("none; run `doberman setup`"),
    "Mode": state.mode + (state.prefs_preset ? "" : ", with your own preference weights"),
    "Enforcement": enforcement === "enforce" ? enforcement : yellow(enforcement),
    "Role": printable(state.role ?? "none"),
    "Policy": state.policy.version.slice(0, 16),
    "Factors": factors || yellow("none; run `doberman password set` to be able to approve high-risk calls"),
    "Elevations": elevations.map(({ id, scope }) => printable(`${id} (${scope})`)).join(", "),
    "Taint": state.taint.secret > 0 &&
      yellow(`${plural(state.taint.secret, "session")} saw a secret; see \`doberman taint clear\``),
    "Waiting": open > 0 && yellow(`${plural(open, "request")}; run \`doberman approve\``),
    "Last 24 hours": VERDICTS.map((verdict) => `${state.decisions_24h[verdict]} ${paintVerdict(verdict)}`).join(", ") +
      (missed > 0 ? `; ${plural(missed, "question")} unanswered` : ""),
  };
  print(`${bold(`Doberman ${VERSION}`)} in ${printable(state.path)}\n`);
  print(table(Object.entries(rows).flatMap(([name, text]) => text ? [[name, text]] : []), "  "));
  const latest = await logLines(workspace, state.recent_decisions);
  if (latest.length > 0) print([`\n${bold("Latest decisions")}`, ...latest].join("\n  "));
  const warnings = new Set([...hooks.flatMap(({ obstacles }) => obstacles), ...state.policy.warnings]);
  warn([...warnings].map(printable));
};
