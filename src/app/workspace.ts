import { openStore, type Store } from "../store/store.ts";
import { openWorld } from "./world.ts";

export type Workspace = Store;

/** The state of the repo that holds `start`. A long-lived caller keeps one. */
// deno-lint-ignore require-await
export async function openWorkspace(start: string): Promise<Workspace> {
  return openStore(openWorld(start).place);
}
