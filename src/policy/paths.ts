import table from "../../build/policies/paths.json" with { type: "json" };
import { below, type CanonicalPath } from "../core/canonical.ts";
import type { Ruling } from "../core/effects.ts";
import { matchesGlob } from "../core/glob.ts";
import type { Place } from "../core/world.ts";

/** `reveal` is a read of a secret store; `replace` is a write to something that exists; `remove` is a delete of something that does. */
export type Access = "read" | "reveal" | "write" | "replace" | "delete" | "remove";

export interface PathRule extends Omit<Ruling, "rule"> {
  id: string;
  on: Access[];
  /** Names of lists in `policies/paths.yaml`. */
  paths: PathList;
  except?: PathList;
  floor?: boolean;
}

export type PathList = keyof typeof table.lists;

export const PATH_RULES: readonly PathRule[] = JSON.parse(table.rules);

/** The part of a path that a glob with this start is matched against. */
function tail(start: string | undefined, path: CanonicalPath, place: Place): string | null {
  if (start === undefined) return path.relative;
  if (start === "~/") return below(place.home, path.absolute, true);
  const fromTop = path.absolute.replace(/^(\w:)?\//, "");
  // The names of the folders above the repo or the home say nothing about what is in them.
  return start === "/" ? fromTop : path.relative ?? below(place.home, path.absolute) ?? fromTop;
}

/** Ignores case. A glob starts at `/`, at `~/`, anywhere (`**` first), or else at the repo root. */
export function matchesPath(globs: readonly string[], path: CanonicalPath, place: Place): boolean {
  return globs.some((glob) => {
    const start = /^(~?\/|(?=\*\*\/))/.exec(glob)?.[0];
    const rest = tail(start, path, place);
    return rest !== null && matchesGlob(glob.slice(start?.length).toLowerCase(), rest.toLowerCase());
  });
}

const lists: Partial<Record<PathList, string[]>> = {};

/** The build puts before each glob a word that any match holds, so that few globs are ever compiled. */
export function isListed(list: PathList, path: CanonicalPath, place: Place): boolean {
  const entries = lists[list] ??= table.lists[list].split("|");
  const text = path.absolute.toLowerCase();
  for (let n = 0; n < entries.length; n += 2) {
    if (text.includes(entries[n]) && matchesPath([entries[n + 1]], path, place)) return true;
  }
  return false;
}

export function isSecretStore(path: CanonicalPath, place: Place): boolean {
  return isListed("secrets", path, place) && !isListed("public", path, place);
}
