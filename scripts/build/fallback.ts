/** Compiles where current Deno cannot download its runtime. */
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { readChunks } from "./bundle.ts";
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
 * This runtime hashes every module that it carries at every start, 2.7 ms a megabyte. So the chunks go after the
 * runtime's own bytes, and the module that is returned reads each one back when it is needed.
 */
async function appendChunks(bundle: string, runtime: string): Promise<string> {
  const { output } = await (await readChunks(bundle)).generate({ format: "amd", compact: true, interop: "esModule" });
  const places: Record<string, [offset: number, length: number]> = {};
  for (const chunk of output.filter((chunk) => chunk.type === "chunk")) {
    const code = new TextEncoder().encode(chunk.code);
    places[`./${chunk.fileName.replace(/\.js$/, "")}`] = [statSync(runtime).size, code.length];
    appendFileSync(runtime, code);
  }
  const builtins = output[0].imports;
  return [
    ...builtins.map((id, n) => `import * as builtin${n} from "${id}";`),
    readFileSync("scripts/build/fallback-loader.js", "utf8"),
    `start(JSON.parse('${JSON.stringify(places)}'), { ${builtins.map((id, n) => `"${id}": builtin${n}`)} });`,
  ].join("\n");
}

export async function compileWithFallback(entry: string, flags: string[]): Promise<void> {
  const deno = await install();
  const [runtime, main] = [join(WORK, "runtime"), join(WORK, "main.js")];
  mkdirSync(WORK, { recursive: true });
  copyFileSync(deno, runtime);
  // The benchmark's empty program stays empty.
  writeFileSync(main, statSync(entry).size > 0 ? await appendChunks(entry, runtime) : "");
  const env = { DENORT_BIN: runtime, DENO_NO_UPDATE_CHECK: "1" };
  await run(deno, ["compile", "--unstable-ffi", ...flags, main], { env });
  rmSync(WORK, { recursive: true });
}
