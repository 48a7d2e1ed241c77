import { dirname } from "node:path";
import { DobermanError } from "../core/errors.ts";
import { creating, makeStateDir, ownEntry } from "./files.ts";
import { Database, SqliteError } from "./sqlite.ts";

const FORMAT_VERSION = 1;
const LOCK_WAIT_MS = 5000;

/** Each new process rereads the whole write-ahead log, so it is kept short; emptying it waits for the disk. */
const MAX_WAL_BYTES = 512 * 1024;

/** Returns false, at once, while another process is using the log. */
export function emptyWal(db: Database): boolean {
  db.exec("PRAGMA busy_timeout = 0");
  try {
    return db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")!.busy === 0;
  } catch {
    // A full disk must not keep anyone from reading.
    return false;
  } finally {
    db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

const versionOf = (db: Database) => db.get<{ user_version: number }>("PRAGMA user_version")!.user_version;

function createTables(db: Database, schema: string): void {
  // SQLite does not wait for a lock while it changes the journal mode.
  for (const giveUp = performance.now() + LOCK_WAIT_MS;;) {
    try {
      db.exec("PRAGMA journal_mode = WAL");
      break;
    } catch (error) {
      if (!(error instanceof SqliteError && error.busy) || performance.now() > giveUp) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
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
    db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON`);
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
