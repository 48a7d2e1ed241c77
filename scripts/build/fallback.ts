/** Compiles where current Deno cannot download its runtime. */
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendProgram, type Program } from "./groups/program.ts";
import { CACHE, fail, run } from "./run.ts";

/** This Deno can be its own runtime, so compiling with it downloads nothing more. */
export const FALLBACK_VERSION = "1.41.0";

const WORK = "build/fallback";

async function install(): Promise<string> {
  const prefix = join(CACHE, `deno-${FALLBACK_VERSION}`);
  const deno = join(prefix, "bin", "deno");
  if (existsSync(deno)) return deno;
  const args = ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", `deno=${FALLBACK_VERSION}`];
  await run("micromamba", args).catch(() =>
    fail(`Install micromamba, which fetches Deno ${FALLBACK_VERSION}, or set DENORT_BIN to a copy of denort.`)
  );
  return deno;
}

export async function compileWithFallback(program: Program, flags: string[]): Promise<void> {
  const deno = await install();
  const [runtime, main] = [join(WORK, "runtime"), join(WORK, "main.js")];
  mkdirSync(WORK, { recursive: true });
  copyFileSync(deno, runtime);
  // It cannot carry a file, so the code goes after the runtime's own bytes.
  writeFileSync(main, appendProgram(program, runtime, "Deno.execPath()"));
  const env = { DENORT_BIN: runtime, DENO_NO_UPDATE_CHECK: "1" };
  await run(deno, ["compile", "--unstable-ffi", ...flags, main], { env });
  rmSync(WORK, { recursive: true });
}
