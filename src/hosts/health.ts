/** Whether installed hooks would really guard their host. */
import { DobermanError } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { planInstall } from "./plan.ts";
import { flagsOf, hookCommand, type Site } from "./site.ts";

/** The command line that a host makes of our entry. It is built anew, so nothing from a settings file is ever run. */
function launchOf({ host }: Site): string[] {
  if ("plugin" in host.wiring) return hookCommand(host);
  const entry = host.wiring.entry(hookCommand(host, "pre"));
  const { command, args, bash, powershell }: Json = entry.hooks?.[0] ?? entry;
  if (args) return [command, ...args];
  return Deno.build.os === "windows"
    ? ["powershell", "-Command", powershell ?? command]
    : ["/bin/sh", "-c", bash ?? command];
}

/** In a throwaway home and project, so that the user's log and policy are not touched. */
async function isDenied(site: Site, command: string): Promise<boolean> {
  const scratch = await Deno.makeTempDir();
  try {
    const [program, ...args] = launchOf(site);
    const homes = ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "LOCALAPPDATA", "CLAUDE_PROJECT_DIR"];
    const env = Object.fromEntries(homes.map((name) => [name, scratch]));
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const child = new Deno.Command(program, { args, env, cwd: scratch, ...streams }).spawn();
    const fed = new Blob([JSON.stringify(site.host.sample(command))]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ success, stdout, stderr }] = await Promise.all([child.output(), fed]);
    const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes).trim();
    if (!success) throw new DobermanError(`The hook fails: ${text(stderr)} Install Doberman again.`);
    return /"(deny|block)"/.test(text(stdout));
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

/** What is wrong with the hooks at `site`, with the fix; undefined if they let one call through and stop another. */
export async function faultOf(site: Site): Promise<string | undefined> {
  const fix = `Run \`doberman install-hooks ${flagsOf(site)}\`.`;
  const [change] = planInstall(site, true);
  if (change?.file === site.file) {
    return `The hooks in ${site.file} were edited, or start an executable that has moved or is not this one. ${fix}`;
  }
  if (change) return `The hooks are not trusted or not complete: ${change.file} is out of date. ${fix}`;
  const works = !await isDenied(site, "echo hello") && await isDenied(site, "touch .doberman/probe");
  return works ? undefined : "The hook gives wrong answers. Install Doberman again.";
}
