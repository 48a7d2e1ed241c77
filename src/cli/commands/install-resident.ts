import { relative, resolve } from "node:path";
import { askGit } from "../../app/git.ts";
import { configDir, homeDir } from "../../app/place.ts";
import { DobermanError } from "../../core/errors.ts";
import { greet, hookToken } from "../../dash/resident.ts";
import { LOOPBACK } from "../../dash/server.ts";
import { claude } from "../../hosts/adapters/claude.ts";
import { installedHooks, installedResident } from "../../hosts/install.ts";
import { requireFailClosed, type Resident } from "../../hosts/resident.ts";
import { applyChange, readText } from "../../hosts/settings.ts";
import { flagsOf, type Site } from "../../hosts/site.ts";
import { type UserKey, userKey } from "../../store/key.ts";
import { report } from "../output.ts";

function claudeVersion(): string {
  try {
    const { stdout } = new Deno.Command(claude.name, { args: ["--version"] }).outputSync();
    return /\d+\.\d+\.\d+/.exec(new TextDecoder().decode(stdout))![0];
  } catch {
    throw new DobermanError(
      "--resident depends on Claude Code's version, but `claude --version` gave none. Put it on PATH.",
    );
  }
}

function isFree(port: number): boolean {
  try {
    Deno.listen({ hostname: LOOPBACK, port }).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) return false;
    throw error;
  }
}

async function isUsable(key: UserKey, port: number): Promise<boolean> {
  // A server of an older build exits when it is greeted.
  return isFree(port) || await greet(key, port) === "ours" || isFree(port);
}

/** Below the ports that systems hand out to outgoing connections. */
function freePort(): number {
  const port = 20_000 + Math.floor(Math.random() * 12_000);
  return isFree(port) ? port : freePort();
}

/** The settings will hold a token, so git must not pick them up. */
function keepOutOfGit(file: string, root: string, dryRun: boolean): void {
  const git = (...args: string[]) => askGit(root, homeDir(), args)?.trim();
  if (git("ls-files", "--", file)) {
    throw new DobermanError(
      `${file} is committed, and the resident hook's token must not be. Untrack it, or add --global.`,
    );
  }
  const exclude = git("rev-parse", "--git-path", "info/exclude");
  if (dryRun || !exclude || git("check-ignore", "--", file)) return;
  const list = resolve(root, exclude);
  applyChange({ file: list, text: `${readText(list) ?? ""}\n/${relative(root, file).replaceAll("\\", "/")}\n` });
}

/** Checks that the resident hook is safe at `site`, and chooses its port. */
export async function prepareResident(site: Site, root: string, dryRun: boolean): Promise<Resident> {
  requireFailClosed(claudeVersion());
  if (site.scope === "local") keepOutOfGit(site.file, root, dryRun);
  for (const other of installedHooks(root).filter(({ host, file }) => host === claude && file !== site.file)) {
    report(
      "note",
      `Each call also waits for the ${other.scope} hooks. Run \`doberman uninstall-hooks ${flagsOf(other)}\`.`,
    );
  }
  const key = userKey(configDir());
  if (dryRun && !key.exists()) return { port: freePort(), token: "" };
  const before = installedResident(site)?.port;
  const port = before && await isUsable(key, before) ? before : freePort();
  return { port, token: await hookToken(key, port) };
}

/** What is wrong with the resident hook at `site`, if it has one, with the fix. */
export async function residentFault(site: Site): Promise<string | undefined> {
  const resident = site.host === claude && installedResident(site);
  if (!resident) return;
  const key = userKey(configDir());
  const fix = `Run \`doberman install-hooks --resident ${flagsOf(site)}\`.`;
  if (!key.exists() || resident.token !== await hookToken(key, resident.port)) {
    return `The resident hook's token was not made with your key. ${fix}`;
  }
  if (!await isUsable(key, resident.port)) return `Another program holds the resident hook's port. ${fix}`;
}
