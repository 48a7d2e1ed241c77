/** The log holds uncommon folder names only as hashes. For a person, they are looked up among the repo's own. */
import type { Workspace } from "../app/workspace.ts";
import { openWorld } from "../app/world.ts";
import type { LogRow } from "../store/log.ts";
import { classRevealer } from "../store/path-class.ts";

export const revealed = new Map<string, string>();
const sought = new Set<string>();

/** With the names that `findNames` has found so far. */
export function targetOf({ target_path_class: stored }: LogRow): string {
  return revealed.get(stored ?? "") ?? stored ?? "";
}

export async function findNames({ place, key, fingerprint }: Workspace, rows: readonly LogRow[]): Promise<void> {
  const fresh = rows.map(targetOf).filter((text) => text.includes("#") && !sought.has(text));
  if (fresh.length === 0 || !key.exists()) return;
  fresh.forEach((text) => sought.add(text));
  // If the search fails, the hashes stay on show.
  await classRevealer(fresh, place.root, openWorld(place.root).files, fingerprint)
    .then((named) => fresh.forEach((text) => revealed.set(text, named(text))), () => {});
}
