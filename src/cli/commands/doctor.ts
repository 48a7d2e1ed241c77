import { verifyPolicy } from "../../app/policy-history.ts";
import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { HOW_TO_ENROL, strongestFactor } from "../../auth/factors.ts";
import { DobermanError, messageOf } from "../../core/errors.ts";
import { plural, printable } from "../../core/text.ts";
import { VERSION } from "../../core/version.ts";
import { faultOf } from "../../hosts/health.ts";
import { installedHooks } from "../../hosts/install.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { isPresent, type Site } from "../../hosts/site.ts";
import { obstacles } from "../../hosts/switches.ts";
import type { Handler } from "../command.ts";
import { green, print, printJson, red, table, yellow } from "../output.ts";
import { residentFault } from "./install-resident.ts";

type Finding = [status: "ok" | "warn" | "fail", detail: string];

async function hooks(site: Site, root: string): Promise<Finding> {
  const faults = [await faultOf(site), await residentFault(site), ...obstacles(site, root)].filter(Boolean);
  if (faults.length > 0) return ["fail", faults.join(" ")];
  const step = site.host.manualStep?.(site.file);
  return ["ok", `${site.file}: passed one test call and stopped another.${step ? ` ${step}` : ""}`];
}

async function store(workspace: Workspace): Promise<Finding> {
  if (workspace.key.exists()) await workspace.fingerprint("doctor");
  const db = workspace.existingDb;
  if (!db) return ["ok", "No call has been recorded yet."];
  if (db.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check === "ok") return ["ok", db.path];
  throw new DobermanError(`${db.path} is damaged. Move it away, with its -wal file; Doberman starts a new log.`);
}

async function policy(workspace: Workspace): Promise<Finding> {
  const { status, warnings } = await verifyPolicy(workspace);
  if (warnings.length > 0) return ["fail", warnings.join(" ")];
  // Drift without a warning is a stricter file that the next call will record.
  if (status === "ok" || status === "drift") return ["ok", "The files and the ledger agree."];
  return ["fail", "The record of policy versions was altered. See `doberman policy-versions --verify`."];
}

function factor({ place }: Workspace): Finding {
  const kind = strongestFactor(place.configDir);
  return kind ? ["ok", kind] : ["warn", `None, so high-risk calls cannot be approved. ${HOW_TO_ENROL}`];
}

export const doctor: Handler = async ({ path, options }) => {
  const workspace = await openWorkspace(path);
  const { root } = workspace.place;
  const sites = installedHooks(root);
  const checks: { name: string; status: Finding[0]; detail: string }[] = [];
  const check = async (name: string, examine: () => Finding | Promise<Finding>) => {
    const failed = (error: unknown): Finding => ["fail", messageOf(error)];
    const [status, detail] = await Promise.resolve().then(examine).catch(failed);
    checks.push({ name, status, detail });
  };

  await check("runtime", () => ["ok", `doberman ${VERSION} on Deno ${Deno.version.deno}, ${Deno.execPath()}`]);
  for (const site of sites) await check(`${site.host.name} hooks (${site.scope})`, () => hooks(site, root));
  for (const host of HOSTS.filter((host) => isPresent(host) && !sites.some((site) => site.host === host))) {
    const detail = `${host.title} is not guarded. Run \`doberman install-hooks --host ${host.name}\`.`;
    checks.push({ name: `${host.name} hooks`, status: "warn", detail });
  }
  if (sites.length === 0) await check("hooks", () => ["fail", "No agent is guarded here. Run `doberman setup`."]);
  await check("store", () => store(workspace));
  await check("policy", () => policy(workspace));
  await check("factor", () => factor(workspace));

  const failures = checks.filter(({ status }) => status === "fail").map(({ name }) => name);
  const ok = failures.length === 0;
  if (options.json) printJson({ version: 1, path: root, ok, checks, critical_failures: failures });
  else {
    const paint = { ok: green, warn: yellow, fail: red };
    print(table(checks.map(({ name, status, detail }) => [paint[status](status), name, printable(detail)])));
    print(ok ? "\nDoberman is working." : `\n${plural(failures.length, "check")} failed.`);
  }
  return ok ? 0 : 1;
};
