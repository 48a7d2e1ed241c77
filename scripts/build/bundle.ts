import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { link } from "./groups/link.ts";
import { pack } from "./groups/pack.ts";
import { plan } from "./groups/plan.ts";
import type { Program } from "./groups/program.ts";
import { run } from "./run.ts";

const PIECES = "build/pieces";

/** Compiling is most of what a hook costs, so the code is put in groups, of which a call loads only those it needs. */
export async function bundle(): Promise<Program> {
  rmSync(PIECES, { recursive: true, force: true });
  // For its own platform, Deno would add a `require` that costs a millisecond to set up and that nothing calls.
  const options = ["--code-splitting", "--minify", "--platform", "browser", "--external", "node:*"];
  // As entry points, the modules each stay a piece of their own.
  const modules = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"))
    .sort();
  const entries = ["main.ts", ...modules.map((name) => join("src", name))];
  await run(Deno.execPath(), ["bundle", "-q", ...options, "--outdir", PIECES, ...entries]);
  const statements = link(join(PIECES, "main.js"));
  return pack(statements, await plan(statements));
}
