const SYSTEM_PATH = "/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin:/run/current-system/sw/bin";

/** A repo's configuration can name programs for git to run. These settings outrank it. */
const INERT = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "protocol.allow=never", "core.untrackedCache=false"];

function spawn(dir: string, home: string, args: readonly string[], settings: readonly string[]): string | undefined {
  // The system's folders come first, as a project's settings can change PATH.
  const PATH = Deno.build.os === "windows"
    ? Deno.env.get("PATH") ?? ""
    : `${SYSTEM_PATH}:${Deno.env.get("PATH") ?? ""}`;
  const env: Record<string, string> = {
    PATH,
    HOME: home,
    GIT_OPTIONAL_LOCKS: "0",
    GIT_CONFIG_COUNT: `${settings.length}`,
  };
  settings.forEach((setting, n) => {
    const split = setting.lastIndexOf("=");
    env[`GIT_CONFIG_KEY_${n}`] = setting.slice(0, split);
    env[`GIT_CONFIG_VALUE_${n}`] = setting.slice(split + 1);
  });
  try {
    const options = { args: ["-C", dir, "-c", INERT[0], ...args], env, clearEnv: true, stderr: "null" } as const;
    const { success, stdout } = new Deno.Command("git", { ...options, args: [...options.args] }).outputSync();
    return success ? new TextDecoder().decode(stdout) : undefined;
  } catch {
    return undefined;
  }
}

/** Asks git a read-only question without running anything that the repo configures. */
export function askGit(dir: string, home: string, args: readonly string[]): string | undefined {
  // `git status` passes changed files through their clean filter.
  const filters = args.includes("status")
    ? spawn(dir, home, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."], INERT)?.split("\0")
    : undefined;
  const disabled = (filters ?? []).filter(Boolean).map((key) => `${key}=${key.endsWith(".required") ? "false" : ""}`);
  return spawn(dir, home, args, [...INERT, ...disabled]);
}
