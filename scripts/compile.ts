/** Builds `dist/doberman`, and a launcher that runs the same bundle under this Deno with the same flags. */
import { resolve } from "node:path";
import { BUNDLE, bundle } from "./build/bundle.ts";
import { compile, CURRENT_FLAGS, executableName } from "./build/executable.ts";

export const LAUNCHER = resolve("build/launcher/doberman");

function writeLauncher(): void {
  const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;
  // Or Deno would read every chunk at every start, which an executable does not.
  const flags = [...CURRENT_FLAGS, "--unstable-lazy-dynamic-imports"];
  const command = [Deno.execPath(), "run", ...flags, resolve(BUNDLE)].map(quoted).join(" ");
  const variables = `DENO_NO_UPDATE_CHECK=1 DENO_DIR=${quoted(resolve("build/launcher/cache"))}`;
  Deno.mkdirSync("build/launcher", { recursive: true });
  Deno.writeTextFileSync(LAUNCHER, `#!/bin/sh\nexport ${variables}\nexec ${command} "$@"\n`, { mode: 0o755 });
}

if (import.meta.main) {
  await bundle();
  await compile(`dist/${executableName(Deno.build.target)}`);
  writeLauncher();
}
