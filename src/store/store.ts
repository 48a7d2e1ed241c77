import type { Place } from "../core/world.ts";
import { fileInfo } from "./files.ts";
import { type Fingerprint, type UserKey, userKey } from "./key.ts";
import { openDatabase } from "./open.ts";
import { SCHEMA } from "./schema.ts";
import type { Database } from "./sqlite.ts";

/** One repo's stored state. Nothing is opened or created until it is used. */
export interface Store {
  readonly place: Place;
  readonly stateDir: string;
  /** doberman.db, made on first use. */
  readonly db: Database;
  /** For readers: undefined where no call has been recorded yet. */
  readonly existingDb: Database | undefined;
  readonly key: UserKey;
  readonly fingerprint: Fingerprint;
  /** There is state here, but not the key that signed it. */
  hasLostKey(): boolean;
}

export function openStore(place: Place): Store {
  const stateDir = `${place.root}/.doberman`;
  const path = `${stateDir}/doberman.db`;
  const key = userKey(place.configDir);
  let open: { db: Database; inode?: number | null } | undefined;

  function connect(): Database {
    // A long-lived process must notice that the file was removed or replaced under it.
    if (open && open.inode !== fileInfo(path)?.ino) {
      open.db.close();
      open = undefined;
    }
    return (open ??= { db: openDatabase(path, SCHEMA), inode: fileInfo(path)?.ino }).db;
  }

  return {
    place,
    stateDir,
    key,
    fingerprint: key.fingerprint,
    hasLostKey: () => fileInfo(path) !== undefined && !key.exists(),
    get db() {
      return connect();
    },
    get existingDb() {
      return fileInfo(path) && connect();
    },
  };
}
