import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PERMISSION_FLAGS } from "../../src/app/permission-flags.ts";
import { fail, run } from "./run.ts";

export const BUNDLE = "build/bundle/main.js";

/** The last Deno that can be its own runtime, so that compiling with it downloads nothing more. */
const FALLBACK_VERSION = "1.41.0";
const RETRY_DOWNLOAD_AFTER_MS = 60 * 60 * 1000;

const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? "build";
const cache = join(Deno.env.get("XDG_CACHE_HOME") ?? join(home, ".cache"), "doberman-build");
const failedDownload = join(cache, "download-failed");

export async function bundle(): Promise<void> {
  rmSync(dirname(BUNDLE), { recursive: true, force: true });
  await run(Deno.execPath(), ["bundle", "-q", "--code-splitting", "--minify", "--outdir", dirname(BUNDLE), "main.ts"]);
}

const compileArgs = (
  output: string,
  extra: string[],
) => ["compile", "-q", "--no-config", "--no-check", ...extra, ...PERMISSION_FLAGS, "--output", output, BUNDLE];

/** False if the runtime could not be downloaded; any other failure ends the script. */
async function compileWithCurrent(output: string, target: string): Promise<boolean> {
  const args = compileArgs(output, ["--target", target]);
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (success) return true;
  const problem = new TextDecoder().decode(stderr);
  if (Deno.env.has("DENORT_BIN") || !problem.includes("Setting up base binary")) fail(problem);
  mkdirSync(cache, { recursive: true });
  writeFileSync(failedDownload, problem);
  return false;
}

function downloadFailedLately(): boolean {
  const failedAt = statSync(failedDownload, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return !Deno.env.has("DENORT_BIN") && Date.now() - failedAt < RETRY_DOWNLOAD_AFTER_MS;
}

async function installFallback(): Promise<string> {
  const prefix = join(cache, `deno-${FALLBACK_VERSION}`);
  const deno = join(prefix, "bin", "deno");
  if (existsSync(deno)) return deno;
  const args = ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", `deno=${FALLBACK_VERSION}`];
  await run("micromamba", args).catch(() =>
    fail(`Install micromamba, which fetches Deno ${FALLBACK_VERSION}, or set DENORT_BIN to a copy of denort.`)
  );
  return deno;
}

async function compileWithFallback(output: string): Promise<void> {
  console.error(
    `warning: The runtime of Deno ${Deno.version.deno} could not be downloaded, so this build runs on Deno ` +
      `${FALLBACK_VERSION}. The download is tried again after an hour, or once ${failedDownload} is deleted.`,
  );
  const deno = await installFallback();
  await run(deno, compileArgs(output, ["--unstable-ffi"]), { env: { DENORT_BIN: deno, DENO_NO_UPDATE_CHECK: "1" } });
}

/** Compiles the bundle. `output` is replaced in one step, so a hook never meets half an executable. */
export async function compile(output: string, { target = Deno.build.target, allowFallback = true } = {}) {
  const draft = join(dirname(output), `.${Deno.pid}-${basename(output)}`);
  mkdirSync(dirname(output), { recursive: true });
  const skipDownload = allowFallback && downloadFailedLately();
  if (skipDownload || !await compileWithCurrent(draft, target)) {
    if (!allowFallback || target !== Deno.build.target) {
      fail(`Deno's runtime for ${target} could not be downloaded. The reason is in ${failedDownload}.`);
    }
    await compileWithFallback(draft);
  }
  chmodSync(draft, 0o755); // Deno 1.41 leaves it writable by everyone.
  renameSync(draft, output);
}

export const executableName = (target: string): string => target.includes("windows") ? "doberman.exe" : "doberman";
