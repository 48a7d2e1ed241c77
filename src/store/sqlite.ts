import { DobermanError } from "../core/errors.ts";
import { fileInfo } from "./files.ts";
import { type Sqlite, sqlite } from "./sqlite-library.ts";

/** A boolean is stored as 0 or 1, and undefined as NULL. */
export type SqlValue = string | number | boolean | null | undefined;

const [OK, BUSY, ROW, DONE] = [0, 5, 100, 101];
const [FLOAT, NULL] = [2, 5];
const READ_WRITE = 2;
const COPY_TEXT = -1n;

const DISK_FULL = "The disk may be full: free some space.";
const READ_ONLY = "Make it and its folder writable for this user.";
const DAMAGED = "It is damaged: move it and its -wal file aside, and Doberman starts a new one.";
const RECOVERY: Record<number, string> = {
  [BUSY]: "Another program holds it locked: close that program.",
  8: READ_ONLY,
  10: DISK_FULL,
  13: DISK_FULL,
  14: READ_ONLY,
};

/** A lock that shows no writing for this long is not a queue of hooks, and the call must have its answer in 2 s. */
const STALLED_MS = 1400;
const QUEUE_MS = 15_000;
/** So that one call waits only once for a stalled lock. */
const IMPATIENT_MS = 1000;
const gaveUpAt = new Map<string, number>();

/** Repeats `attempt` while another process holds the lock. Returns SQLite's last result code. */
function patiently(path: string, attempt: () => number): number {
  const code = attempt();
  return code === BUSY ? waitForLock(path, attempt) : code;
}

function waitForLock(path: string, attempt: () => number): number {
  if (performance.now() - (gaveUpAt.get(path) ?? -Infinity) < IMPATIENT_MS) return BUSY;
  const end = performance.now() + QUEUE_MS;
  let [code, stalled, lastWrite] = [BUSY, 0, ""];
  for (
    let pause = 1;
    code === BUSY && stalled < STALLED_MS && performance.now() < end;
    pause = Math.min(2 * pause, 25)
  ) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    const wal = fileInfo(`${path}-wal`);
    const write = `${wal?.size} ${wal?.mtime?.getTime()}`;
    stalled = write === lastWrite ? stalled + pause : 0;
    lastWrite = write;
    code = attempt();
  }
  if (code === BUSY) gaveUpAt.set(path, performance.now());
  return code;
}

const encoder = new TextEncoder();
const cString = (text: string) => encoder.encode(text + "\0");
const fromCString = (pointer: Deno.PointerValue) => pointer ? Deno.UnsafePointerView.getCString(pointer) : "";

/** One connection to a file that exists. Statements are prepared once and kept. */
export class Database {
  readonly #sqlite: Sqlite = sqlite();
  readonly #statements = new Map<string, Deno.PointerValue>();
  readonly #created = new BigUint64Array(1);
  #handle: Deno.PointerValue;
  #inTransaction = false;

  constructor(readonly path: string) {
    const code = this.#sqlite.sqlite3_open_v2(cString(path), this.#created, READ_WRITE, null);
    this.#handle = Deno.UnsafePointer.create(this.#created[0]);
    this.#check(code);
  }

  /** Runs one or more statements that take no parameters. */
  exec(sql: string): void {
    this.#check(patiently(this.path, () => this.#sqlite.sqlite3_exec(this.#handle, cString(sql), null, null, null)));
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...params: SqlValue[]): number {
    this.all(sql, ...params);
    return this.#sqlite.sqlite3_changes(this.#handle);
  }

  get<T>(sql: string, ...params: SqlValue[]): T | undefined {
    return this.all<T>(sql, ...params)[0];
  }

  all<T>(sql: string, ...params: SqlValue[]): T[] {
    const statement = this.#prepare(sql);
    try {
      params.forEach((value, n) => this.#check(this.#bind(statement, n + 1, value)));
      const rows: T[] = [];
      let names: string[] | undefined;
      const step = () => this.#sqlite.sqlite3_step(statement);
      let code = patiently(this.path, step);
      for (; code === ROW; code = step()) {
        names ??= this.#columnNames(statement);
        rows.push(Object.fromEntries(names.map((name, n) => [name, this.#column(statement, n)])) as T);
      }
      if (code !== DONE) this.#check(code);
      return rows;
    } finally {
      this.#sqlite.sqlite3_reset(statement);
    }
  }

  /** Takes the write lock first, so what `work` reads still holds when it writes. An inner call joins the outer. */
  transaction<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    this.exec("BEGIN IMMEDIATE");
    this.#inTransaction = true;
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      // Unchecked, because SQLite has already rolled back after some errors.
      this.#sqlite.sqlite3_exec(this.#handle, cString("ROLLBACK"), null, null, null);
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }

  /** Not needed before exit: what is committed is safe in the write-ahead log, and closing would wait for the disk. */
  close(): void {
    for (const statement of this.#statements.values()) this.#sqlite.sqlite3_finalize(statement);
    this.#statements.clear();
    this.#sqlite.sqlite3_close_v2(this.#handle);
    this.#handle = null;
  }

  #check(code: number): void {
    if (code === OK) return;
    const detail = fromCString(this.#sqlite.sqlite3_errmsg(this.#handle));
    throw new DobermanError(`Cannot use ${this.path} (${detail}). ${RECOVERY[code] ?? DAMAGED}`);
  }

  #prepare(sql: string): Deno.PointerValue {
    if (!this.#statements.has(sql)) {
      const prepare = () => this.#sqlite.sqlite3_prepare_v2(this.#handle, cString(sql), -1, this.#created, null);
      this.#check(patiently(this.path, prepare));
      this.#statements.set(sql, Deno.UnsafePointer.create(this.#created[0]));
    }
    return this.#statements.get(sql)!;
  }

  #bind(statement: Deno.PointerValue, position: number, value: SqlValue): number {
    if (typeof value === "boolean" || Number.isSafeInteger(value)) {
      return this.#sqlite.sqlite3_bind_int64(statement, position, BigInt(value!));
    }
    if (typeof value === "number") return this.#sqlite.sqlite3_bind_double(statement, position, value);
    const text = typeof value === "string" ? cString(value) : null;
    return this.#sqlite.sqlite3_bind_text(statement, position, text, -1, COPY_TEXT);
  }

  #columnNames(statement: Deno.PointerValue): string[] {
    const names: string[] = [];
    for (let name; (name = this.#sqlite.sqlite3_column_name(statement, names.length));) names.push(fromCString(name));
    return names;
  }

  #column(statement: Deno.PointerValue, column: number): string | number | null {
    const type = this.#sqlite.sqlite3_column_type(statement, column);
    if (type === NULL) return null;
    if (type <= FLOAT) return this.#sqlite.sqlite3_column_double(statement, column);
    return fromCString(this.#sqlite.sqlite3_column_text(statement, column));
  }
}
