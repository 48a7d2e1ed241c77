/**
 * Open requests and grants are encrypted files in the user's own folder. Unlike a database row, such a file leaves no
 * copy in a journal, and a repo can neither forge one nor bring back one that was used or revoked.
 */
import { createOnce, fileInfo } from "../store/files.ts";
import type { Store } from "../store/store.ts";

/** A moment by two clocks, because the wall clock can be set back and the machine's uptime cannot. */
export interface Stamp {
  /** Epoch milliseconds. */
  at: number;
  /** Whole seconds. */
  uptime: number;
}

/** What every shelved item has. It lasts for `seconds` from `since`. */
export interface Item {
  id: string;
  /** The repo that it belongs to. */
  root: string;
  /** A fingerprint of what it is about. */
  subject: string;
  since: Stamp;
  seconds: number;
}

const DRIFT_MS = 2000;
const FORMAT_SUFFIX = ".v1";

export function stamp(): Stamp {
  return { at: Date.now(), uptime: Deno.osUptime() };
}

/** Milliseconds since then, by whichever clock says more. A moment in the future counts as long gone. */
export function age(then: Stamp): number {
  const now = stamp();
  const restarted = now.uptime < then.uptime;
  const running = (restarted ? now.uptime : now.uptime - then.uptime) * 1000;
  return now.at < then.at - DRIFT_MS ? Infinity : Math.max(0, now.at - then.at, running - DRIFT_MS);
}

export function newItem({ place }: Store, subject: string, seconds: number): Item {
  return { id: crypto.randomUUID().slice(0, 6), root: place.root, subject, since: stamp(), seconds };
}

/** Whether `step` found its file. Of processes that race to move or remove one, one does. */
function found(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** One folder of items, from all of the user's repos. */
export class Shelf<T extends Item> {
  readonly #folder: string;

  constructor(private readonly store: Store, name: string, private readonly nameOf: (item: T) => string) {
    this.#folder = `${store.place.configDir}/${name}`;
  }

  #pathOf(item: T): string {
    return `${this.#folder}/${this.nameOf(item)}${FORMAT_SUFFIX}`;
  }

  /** Returns the step that stores the item, which can run inside a transaction. The first of a name stays. */
  async prepare(item: T): Promise<() => void> {
    const sealed = await this.store.key.encrypt(JSON.stringify(item));
    return () => createOnce(this.#pathOf(item), new TextEncoder().encode(sealed));
  }

  has(item: T): boolean {
    return fileInfo(this.#pathOf(item)) !== undefined;
  }

  /** Returns false if it was gone already, as does `move`. */
  remove(item: T): boolean {
    return found(() => Deno.removeSync(this.#pathOf(item)));
  }

  move(item: T, to: Shelf<T>): boolean {
    Deno.mkdirSync(to.#folder, { recursive: true, mode: 0o700 });
    return found(() => Deno.renameSync(this.#pathOf(item), to.#pathOf(item)));
  }

  /** Those whose name starts with `prefix`, oldest first. */
  async list(prefix = ""): Promise<T[]> {
    if (!fileInfo(this.#folder) || !this.store.key.exists()) return [];
    const names = [...Deno.readDirSync(this.#folder)].map(({ name }) => name)
      .filter((name) => name.startsWith(prefix) && name.endsWith(FORMAT_SUFFIX));
    const items = await Promise.all(names.map((name) => this.#read(`${this.#folder}/${name}`)));
    return items.flat().sort((a, b) => a.since.at - b.since.at);
  }

  /** What is forged or over is removed, so that setting the clock back cannot revive it. */
  async #read(path: string): Promise<T[]> {
    let sealed = "";
    if (!found(() => sealed = Deno.readTextFileSync(path))) return [];
    const item: T | null = JSON.parse(await this.store.key.decrypt(sealed) ?? "null");
    if (item && age(item.since) < item.seconds * 1000) return [item];
    found(() => Deno.removeSync(path));
    return [];
  }
}
