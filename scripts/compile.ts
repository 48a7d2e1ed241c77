/** Builds `dist/doberman`, and a launcher that runs the same program under this Deno with the same flags. */
import { dirname, resolve } from "node:path";
import { bundle } from "./build/bundle.ts";
import { compile, CURRENT_FLAGS, executableName } from "./build/executable.ts";
import { type Program, writeProgram } from "./build/groups/program.ts";

export const LAUNCHER = resolve("build/launcher/doberman");

/** Replaces the folder that holds `launcher`. */
export function writeLauncher(program: Program, launcher: string): void {
  const { main } = writeProgram(program, dirname(launcher));
  const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;
  const command = [Deno.execPath(), "run", ...CURRENT_FLAGS, main].map(quoted).join(" ");
  const variables = `DENO_NO_UPDATE_CHECK=1 DENO_DIR=${quoted(resolve(dirname(launcher), "cache"))}`;
  Deno.writeTextFileSync(launcher, `#!/bin/sh\nexport ${variables}\nexec ${command} "$@"\n`, { mode: 0o755 });
}

if (import.meta.main) {
  const program = await bundle();
  await compile(program, `dist/${executableName(Deno.build.target)}`);
  writeLauncher(program, LAUNCHER);
}
