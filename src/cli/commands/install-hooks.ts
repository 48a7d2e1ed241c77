import { dirname } from "node:path";
import { openWorld } from "../../app/world.ts";
import { UsageError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { claude } from "../../hosts/adapters/claude.ts";
import type { Host } from "../../hosts/host.ts";
import { installedHooks, installedResident, isInstalled } from "../../hosts/install.ts";
import { planInstall } from "../../hosts/plan.ts";
import { hostNamed } from "../../hosts/registry.ts";
import { applyChange } from "../../hosts/settings.ts";
import { flagsOf, type Site, siteOf } from "../../hosts/site.ts";
import { obstacles } from "../../hosts/switches.ts";
import type { Handler, Invocation } from "../command.ts";
import { print, report, warn } from "../output.ts";
import { prepareResident } from "./install-resident.ts";

export function chosenSites({ options, path }: Invocation, found: Host[] = []): Site[] {
  if (options.global && options.local) throw new UsageError("Choose one of --global and --local.");
  const scope = options.global ? "global" : options.local || options.resident ? "local" : undefined;
  const hosts = (options.host as string[] | undefined)?.map(hostNamed) ?? (found.length > 0 ? found : [claude]);
  if (options.resident && hosts.some((host) => host !== claude)) {
    throw new UsageError("--resident is for Claude Code only.");
  }
  return [...new Set(hosts)].map((host) => siteOf(host, openWorld(path).place.root, scope));
}

/** Removes the folders that held nothing but the file. */
function tidy(folder: string, levels: number): void {
  if (levels === 0 || [...Deno.readDirSync(folder)].length > 0 || Deno.lstatSync(folder).isSymlink) return;
  Deno.removeSync(folder);
  tidy(dirname(folder), levels - 1);
}

/** Changes nothing unless every file can be read. */
export function changeHooks(sites: Site[], { install, dryRun }: { install: boolean; dryRun: boolean }): void {
  for (const site of sites) planInstall(site, install);
  for (const site of sites) {
    // Planned again, because two sites can share a file.
    const changes = planInstall(site, install);
    const say = (text: string) => print(printable(`${site.host.title}: ${text}`));
    const own = changes.some(({ file }) => file === site.file);
    const others = changes.filter(({ file, quiet }) => file !== site.file && !quiet);
    if (!dryRun) changes.forEach(applyChange);
    if (!own) say(`${install ? "already" : "not"} installed in ${site.file}`);
    else if (install) say(`${dryRun ? "would install" : "installed"} hooks in ${site.file}`);
    else say(`${dryRun ? "would remove" : "removed"} hooks from ${site.file}`);
    for (const { file } of others) say(`${dryRun ? "would update" : "updated"} ${file}`);
    if (own && !dryRun && !install) tidy(dirname(site.file), site.host.files[site.scope]!.split("/").length - 1);
  }
}

/** What stands between installed hooks and a guarded host. */
export function manualSteps(sites: Site[], root: string): string[] {
  return sites.flatMap((site) => obstacles(site, root).concat(site.host.manualStep?.(site.file) ?? [])).map(printable);
}

export const installHooks: Handler = async (invocation) => {
  const sites = chosenSites(invocation);
  const [{ root }, dryRun] = [openWorld(invocation.path).place, Boolean(invocation.options["dry-run"])];
  for (const site of sites) {
    site.resident = invocation.options.resident ? await prepareResident(site, root, dryRun) : null;
  }
  changeHooks(sites, { install: true, dryRun });
  warn(manualSteps(sites, root));
  if (sites.some(({ scope }) => scope !== "global")) {
    print(printable(`Start the agent in ${root}, as some ignore a project's hooks in a subfolder; or use --global.`));
  }
};

export function noteRemainingHooks(root: string): void {
  for (const site of installedHooks(root)) {
    report("note", `${site.host.title} still has ${site.scope} hooks: \`doberman uninstall-hooks ${flagsOf(site)}\``);
  }
}

export const uninstallHooks: Handler = (invocation) => {
  const dryRun = Boolean(invocation.options["dry-run"]);
  const { root } = openWorld(invocation.path).place;
  const sites = chosenSites(invocation);
  // `install-hooks --resident` chose the local file without being told to.
  const local = siteOf(claude, root, "local");
  const isProject = sites.some(({ host, scope }) => host === claude && scope === "project");
  if (isProject && isInstalled(local) && installedResident(local)) sites.push(local);
  changeHooks(sites, { install: false, dryRun });
  if (!dryRun) noteRemainingHooks(root);
};
