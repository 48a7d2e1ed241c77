/** Writes the copy of SQLite that a Linux executable carries. macOS and Windows always have their own. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fail } from "./run.ts";

function systemLibrary(): string {
  const folders = [`/usr/lib/${Deno.build.arch}-linux-gnu`, "/usr/lib64", "/usr/lib"];
  return folders.map((folder) => `${folder}/libsqlite3.so.0`).find((path) => existsSync(path)) ??
    fail("Building on Linux needs SQLite to copy. Install libsqlite3-0 (Debian, Ubuntu) or sqlite-libs (Fedora).");
}

export function writeSqliteLibrary(target: string): void {
  const base64 = target.includes("linux") ? readFileSync(systemLibrary(), "base64") : "";
  mkdirSync("build", { recursive: true });
  writeFileSync("build/sqlite-library.json", JSON.stringify({ base64 }));
}

if (import.meta.main) writeSqliteLibrary(Deno.build.target);
