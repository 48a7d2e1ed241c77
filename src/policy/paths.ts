import { below, type CanonicalPath } from "../core/canonical.ts";
import { matchesGlob } from "../core/glob.ts";
import type { Place } from "../core/world.ts";

/** Ignores case. A glob starts at `/`, at `~/`, anywhere (`**` first), or else at the repo root. */
export function matchesPath(globs: readonly string[], path: CanonicalPath, place: Place): boolean {
  return globs.some((glob) => {
    const start = /^(~?\/|(?=\*\*\/))/.exec(glob)?.[0];
    const rest = start === undefined
      ? path.relative
      : start === "~/"
      ? below(place.home, path.absolute, true)
      : path.absolute.slice(1);
    return rest !== null && matchesGlob(glob.slice(start?.length).toLowerCase(), rest.toLowerCase());
  });
}
