/** Stores a program where `loader.js` finds it. */
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

/** The text of each group, then each long string. The first group starts the program. */
export type Program = readonly string[];

const LOADER = readFileSync(new URL("loader.js", import.meta.url), "utf8");

/** Returns the module that runs the program. `path` is the expression by which that finds `file`. */
export function appendProgram(program: Program, file: string, path: string): string {
  const offsets = [statSync(file).size];
  for (const text of program) offsets.push(offsets.at(-1)! + new TextEncoder().encode(text).length);
  Deno.writeTextFileSync(file, program.join(""), { append: true });
  return program.length > 0 ? `${LOADER}\nstart(${path}, JSON.parse("[${offsets}]"));` : "";
}

/** Replaces `folder`. `main` is the module to run, and `code` the file that it reads. */
export function writeProgram(program: Program, folder: string): { main: string; code: string } {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const [main, code] = ["main.js", "code.txt"].map((name) => resolve(folder, name));
  writeFileSync(code, "");
  writeFileSync(main, appendProgram(program, code, `new URL("code.txt", import.meta.url)`));
  return { main, code };
}
