import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RollupBuild } from "rollup";
import { fail, run } from "./run.ts";

/** What current Deno runs. */
export const BUNDLE = "build/bundle/main.js";
/** The same code, split wherever it has a dynamic import. */
export const PIECES = "build/pieces/main.js";

/** Lazy modules that many hook calls need. An executable caches the bytecode only of what it imports statically. */
const USUAL = ["machine", "parser", "git", "files", "find", "xargs", "shell", "packages", "network", "loss", "output"];

export async function readChunks(input: string): Promise<RollupBuild> {
  // Its native part needs permissions that only the build tasks have.
  const { rollup } = await import("rollup");
  return rollup({ input, external: /^node:/, preserveEntrySignatures: false, logLevel: "silent" });
}

function pieceNamed(module: string): string {
  const name = readdirSync(dirname(PIECES)).find((name) => new RegExp(`^${module}-[A-Z\\d]{8}\\.js$`).test(name));
  return join(dirname(PIECES), name ?? fail(`No lazy module is named ${module}.`));
}

export async function bundle(): Promise<void> {
  for (const entry of [PIECES, BUNDLE]) rmSync(dirname(entry), { recursive: true, force: true });
  // For its own platform, Deno would add a `require` that costs a millisecond to set up and that nothing calls.
  const options = ["--code-splitting", "--minify", "--platform", "browser", "--external", "node:*"];
  await run(Deno.execPath(), ["bundle", "-q", ...options, "--outdir", dirname(PIECES), "main.ts"]);
  const manualChunks = { main: [PIECES, ...USUAL.map(pieceNamed)] };
  await (await readChunks(PIECES)).write({ dir: dirname(BUNDLE), compact: true, manualChunks });
}
