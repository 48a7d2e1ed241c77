import { provideSqlite } from "../store/sqlite-library.ts";
import { openStore, type Store } from "../store/store.ts";
import { openWorld } from "./world.ts";

export type Workspace = Store;

/** The state of the repo that holds `start`. A long-lived caller keeps one. */
export async function openWorkspace(start: string): Promise<Workspace> {
  const { place } = openWorld(start);
  await provideSqlite(place.configDir);
  return openStore(place);
}
