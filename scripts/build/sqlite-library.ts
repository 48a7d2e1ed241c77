/** Writes the copy of SQLite that a Linux executable carries. macOS and Windows always have their own. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { systemLibrary } from "../../src/store/sqlite-library.ts";
import { fail } from "./run.ts";

const MISSING =
  "Building on Linux needs SQLite to copy. Install libsqlite3-0 (Debian, Ubuntu) or sqlite-libs (Fedora).";

export function writeSqliteLibrary(target: string): void {
  const base64 = target.includes("linux") ? readFileSync(systemLibrary() ?? fail(MISSING), "base64") : "";
  mkdirSync("build", { recursive: true });
  writeFileSync("build/sqlite-library.json", JSON.stringify({ base64 }));
}

if (import.meta.main) writeSqliteLibrary(Deno.build.target);
