/** Paths with forward slashes. Not `node:path`, which current Deno takes 9 ms to load. */
// @ts-types="npm:@types/path-browserify@1.0.3"
import path from "path-browserify";

export const { basename, dirname, extname, join } = path;

export function isAbsolute(spelled: string): boolean {
  return /^(\w:)?\//.test(spelled);
}

export function resolve(folder: string, spelled: string): string {
  return join(isAbsolute(spelled) ? "" : folder, spelled).replace(/([^:])\/$/, "$1");
}
