import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RollupBuild } from "rollup";
import { run } from "./run.ts";

export const BUNDLE = "build/bundle/main.js";

const PIECES = "build/pieces";

export async function readChunks(input: string): Promise<RollupBuild> {
  // Its native part needs permissions that only the build tasks have.
  const { rollup } = await import("rollup");
  return rollup({ input, external: /^node:/, preserveEntrySignatures: false, logLevel: "silent" });
}

export async function bundle(): Promise<void> {
  for (const folder of [PIECES, dirname(BUNDLE)]) rmSync(folder, { recursive: true, force: true });
  // For its own platform, Deno would add a `require` that costs a millisecond to set up and that nothing calls.
  const options = ["--code-splitting", "--minify", "--platform", "browser", "--external", "node:*"];
  await run(Deno.execPath(), ["bundle", "-q", ...options, "--outdir", PIECES, "main.ts"]);
  // That leaves the hook in some forty pieces, which take 4 ms longer to load than one.
  await (await readChunks(join(PIECES, "main.js"))).write({ dir: dirname(BUNDLE), compact: true });
}
