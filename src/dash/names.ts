import type { Workspace } from "../app/workspace.ts";
import { openWorld } from "../app/world.ts";
import { classRevealer } from "../store/path-class.ts";

/** Path classes as the log holds them, and with the folder names that their hashes stand for. */
export const revealed = new Map<string, string>();
const sought = new Set<string>();

/** Fills `revealed` in the background, as the search can take a while in a large repo. */
export function reveal({ place, key, fingerprint }: Workspace, classes: readonly (string | null)[]): void {
  const fresh = classes.filter((text): text is string => Boolean(text?.includes("#") && !sought.has(text)));
  if (fresh.length === 0 || !key.exists()) return;
  fresh.forEach((text) => sought.add(text));
  // If the search fails, the hashes stay on show.
  classRevealer(fresh, place.root, openWorld(place.root).files, fingerprint)
    .then((named) => fresh.forEach((text) => revealed.set(text, named(text))), () => {});
}
