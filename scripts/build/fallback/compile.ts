/** Compiles where current Deno cannot download its runtime. */
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, fail, run } from "../run.ts";
import { appendProgram, pack } from "./pack.ts";
import { plan } from "./plan.ts";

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

/**
 * This runtime compiles whatever it runs anew at every start, and hashes every module that it carries, 2.7 ms a
 * megabyte. So the code goes after the runtime's own bytes, in groups, and the module that is returned reads each
 * group back when it is needed.
 */
async function appendCode(entry: string, deno: string, runtime: string): Promise<string> {
  // The parser's native part needs permissions that only the build tasks have.
  const statements = (await import("./link.ts")).link(entry);
  return appendProgram(pack(statements, await plan(statements, deno, WORK)), runtime, "Deno.execPath()");
}

export async function compileWithFallback(entry: string, flags: string[]): Promise<void> {
  const deno = await install();
  const [runtime, main] = [join(WORK, "runtime"), join(WORK, "main.js")];
  rmSync(WORK, { recursive: true, force: true });
  mkdirSync(WORK, { recursive: true });
  copyFileSync(deno, runtime);
  // The benchmark's empty program stays empty.
  writeFileSync(main, statSync(entry).size > 0 ? await appendCode(entry, deno, runtime) : "");
  const env = { DENORT_BIN: runtime, DENO_NO_UPDATE_CHECK: "1" };
  await run(deno, ["compile", "--unstable-ffi", ...flags, main], { env });
  rmSync(WORK, { recursive: true });
}
