import { DobermanError } from "../core/errors.ts";
import { dirname } from "../core/posix.ts";
import { creating, makeStateDir, ownEntry } from "./files.ts";
import { Database } from "./sqlite.ts";

const FORMAT_VERSION = 1;

/** Each new process rereads the whole write-ahead log, so it is kept short; emptying it waits for the disk. */
const MAX_WAL_BYTES = 256 * 1024;
/** A call changes a few bytes in each of several pages, so small pages make the log last longer. */
const PAGE_BYTES = 1024;
/** A long-lived process does not reread the log, and empties it about once in 800 calls. */
const SETTINGS = "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 4000";

/** Does nothing while another process is using the log. */
export function emptyWal(db: Database): void {
  try {
    // The first waits for the disk without holding the write lock, and leaves little for the second.
    db.get("PRAGMA wal_checkpoint(PASSIVE)");
    db.get("PRAGMA wal_checkpoint(TRUNCATE)");
  } catch {
    // A full disk must not keep anyone from reading.
  }
}

const versionOf = (db: Database) => db.get<{ user_version: number }>("PRAGMA user_version")!.user_version;

function createTables(db: Database, schema: string): void {
  // With auto_vacuum, pruning gives space back without locking the file for a whole copy.
  db.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL`);
  db.transaction(() => versionOf(db) === 0 && db.exec(`${schema}; PRAGMA user_version = ${FORMAT_VERSION}`));
}

/** Opens a database in a repo's `.doberman` folder, making both if need be. */
export function openDatabase(path: string, schema: string): Database {
  if (!ownEntry(dirname(path), "isDirectory") || !ownEntry(path, "isFile")) {
    makeStateDir(dirname(path));
    creating(path, () => Deno.openSync(path, { write: true, createNew: true, mode: 0o600 }).close());
  }
  const db = new Database(path);
  try {
    db.exec(SETTINGS);
    const version = versionOf(db);
    if (version === 0) createTables(db, schema);
    else if (version !== FORMAT_VERSION) {
      throw new DobermanError(`${path} was written by a newer Doberman (format ${version}). Upgrade Doberman.`);
    }
    // A clone can ship a database whose triggers undo what Doberman writes.
    if (db.get("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')")) {
      throw new DobermanError(`${path} was not made by Doberman. Remove it.`);
    }
    if ((ownEntry(`${path}-wal`, "isFile")?.size ?? 0) > MAX_WAL_BYTES) emptyWal(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
