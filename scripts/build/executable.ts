import { chmodSync, mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { PERMISSION_FLAGS } from "../../src/app/permission-flags.ts";
import { compileWithFallback, FALLBACK_VERSION } from "./fallback.ts";
import { type Program, writeProgram } from "./groups/program.ts";
import { CACHE, fail, run } from "./run.ts";

const RETRY_DOWNLOAD_AFTER_MS = 60 * 60 * 1000;

const failedDownload = join(CACHE, "download-failed");

/** A hook runs most code once, so polishing it costs more than it saves. Hot code is still optimised. */
const V8_FLAGS = "--v8-flags=--no-regexp-peephole-optimization,--regexp-tier-up-ticks=50," +
  "--invocation-count-for-feedback-allocation=200,--no-ignition-reo";
const FLAGS = ["-q", "--no-config", "--no-check", V8_FLAGS, ...PERMISSION_FLAGS];
/** An executable would keep its bytecode cache in the temp folder, where an agent or another user could replace it. */
export const CURRENT_FLAGS = [...FLAGS, "--no-code-cache"];

/** False if the runtime could not be downloaded; any other failure ends the script. */
async function compileWithCurrent(program: Program, output: string, target: string): Promise<boolean> {
  const { main, code } = writeProgram(program, "build/program");
  const args = ["compile", ...CURRENT_FLAGS, "--target", target, "--include", code, "--output", output, main];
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

/** `output` is replaced in one step, and only once it has run here, so a hook never meets a broken executable. */
export async function compile(
  program: Program,
  output: string,
  { target = Deno.build.target, allowFallback = true } = {},
): Promise<void> {
  const draft = join(dirname(output), `.${Deno.pid}-${basename(output)}`);
  mkdirSync(dirname(output), { recursive: true });
  const skipDownload = allowFallback && downloadFailedLately();
  if (skipDownload || !await compileWithCurrent(program, draft, target)) {
    if (!allowFallback || target !== Deno.build.target) {
      fail(`Deno's runtime for ${target} could not be downloaded (see ${failedDownload}). Set DENORT_BIN to a copy.`);
    }
    console.error(
      `warning: The runtime of Deno ${Deno.version.deno} could not be downloaded, so this build runs on Deno ` +
        `${FALLBACK_VERSION}. The download is tried again after an hour, or once ${failedDownload} is deleted.`,
    );
    await compileWithFallback(program, [...FLAGS, "--output", draft]);
  }
  chmodSync(draft, 0o755); // Deno 1.41 leaves it writable by everyone.
  if (target === Deno.build.target) await run(resolve(draft), ["version"], { stdout: "null" });
  renameSync(draft, output);
}

export const executableName = (target: string): string => target.includes("windows") ? "doberman.exe" : "doberman";
