import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PERMISSION_FLAGS } from "../../src/app/permission-flags.ts";
import { compileWithFallback, FALLBACK_VERSION } from "./fallback.ts";
import { CACHE, fail, run } from "./run.ts";

export const BUNDLE = "build/bundle/main.js";

const PIECES = "build/pieces";
const RETRY_DOWNLOAD_AFTER_MS = 60 * 60 * 1000;

const failedDownload = join(CACHE, "download-failed");

export async function bundle(): Promise<void> {
  rmSync(PIECES, { recursive: true, force: true });
  // For its own platform, Deno would add a `require` that costs a millisecond to set up and that nothing calls.
  const options = ["--code-splitting", "--minify", "--platform", "browser", "--external", "node:*", "--outdir", PIECES];
  await run(Deno.execPath(), ["bundle", "-q", ...options, "main.ts"]);
  // That leaves the hook in some forty pieces, which take 4 ms longer to load than one.
  const { rollup } = await import("rollup");
  const merged = await rollup({
    input: join(PIECES, "main.js"),
    external: /^node:/,
    preserveEntrySignatures: false,
    logLevel: "silent",
  });
  rmSync(dirname(BUNDLE), { recursive: true, force: true });
  await merged.write({ dir: dirname(BUNDLE), compact: true });
}

const FLAGS = ["-q", "--no-config", "--no-check", ...PERMISSION_FLAGS];

/** False if the runtime could not be downloaded; any other failure ends the script. */
async function compileWithCurrent(entry: string, output: string, target: string): Promise<boolean> {
  const args = ["compile", ...FLAGS, "--target", target, "--output", output, entry];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (success) return true;
  const problem = new TextDecoder().decode(stderr);
  if (Deno.env.has("DENORT_BIN") || !problem.includes("Setting up base binary")) fail(problem);
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(failedDownload, problem);
  return false;
}

function downloadFailedLately(): boolean {
  const failedAt = statSync(failedDownload, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return !Deno.env.has("DENORT_BIN") && Date.now() - failedAt < RETRY_DOWNLOAD_AFTER_MS;
}

/** Compiles the bundle. `output` is replaced in one step, so a hook never meets half an executable. */
export async function compile(
  output: string,
  { target = Deno.build.target, allowFallback = true, entry = BUNDLE } = {},
) {
  const draft = join(dirname(output), `.${Deno.pid}-${basename(output)}`);
  mkdirSync(dirname(output), { recursive: true });
  const skipDownload = allowFallback && downloadFailedLately();
  if (skipDownload || !await compileWithCurrent(entry, draft, target)) {
    if (!allowFallback || target !== Deno.build.target) {
      fail(`Deno's runtime for ${target} could not be downloaded (see ${failedDownload}). Set DENORT_BIN to a copy.`);
    }
    console.error(
      `warning: The runtime of Deno ${Deno.version.deno} could not be downloaded, so this build runs on Deno ` +
        `${FALLBACK_VERSION}. The download is tried again after an hour, or once ${failedDownload} is deleted.`,
    );
    await compileWithFallback(entry, [...FLAGS, "--output", draft]);
  }
  chmodSync(draft, 0o755); // Deno 1.41 leaves it writable by everyone.
  renameSync(draft, output);
}

export const executableName = (target: string): string => target.includes("windows") ? "doberman.exe" : "doberman";
