import { createOnce, fileInfo } from "./files.ts";
import { Database } from "./sqlite.ts";

let queue: Promise<unknown> = Promise.resolve();

/** Runs `work` alone among this user's processes. The lock is SQLite's, so it dies with its holder. Do not nest. */
export function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const result = queue.then(async () => {
    if (!fileInfo(path)) createOnce(path, new Uint8Array());
    const lock = new Database(path);
    try {
      lock.exec("PRAGMA busy_timeout = 10000; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
      return await work();
    } finally {
      lock.close();
    }
  });
  queue = result.catch(() => {});
  return result;
}
