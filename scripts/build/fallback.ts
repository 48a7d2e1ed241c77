/** Compiles where current Deno cannot download its runtime. */
import { appendFileSync, copyFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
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

/**
 * This runtime hashes every module at every start, which for SQLite takes longer than judging a call. So SQLite goes
 * after the runtime's own bytes, and its module reads it back from the executable.
 */
function moveSqliteInto(runtime: string): void {
  const chunk = readdirSync(WORK).find((name) => name.startsWith("sqlite-library-"));
  if (!chunk) return;
  const library = readFileSync("build/sqlite-library.json");
  const start = statSync(runtime).size;
  appendFileSync(runtime, library);
  const bytes = `Deno.readFileSync(Deno.execPath()).subarray(${start}, ${start + library.length})`;
  Deno.writeTextFileSync(join(WORK, chunk), `export default JSON.parse(new TextDecoder().decode(${bytes}));`);
}

export async function compileWithFallback(bundle: string, flags: string[]): Promise<void> {
  const deno = await install();
  const runtime = join(WORK, "runtime");
  rmSync(WORK, { recursive: true, force: true });
  cpSync(dirname(bundle), WORK, { recursive: true });
  copyFileSync(deno, runtime);
  moveSqliteInto(runtime);
  const env = { DENORT_BIN: runtime, DENO_NO_UPDATE_CHECK: "1" };
  await run(deno, ["compile", "--unstable-ffi", ...flags, join(WORK, basename(bundle))], { env });
  rmSync(WORK, { recursive: true });
}
