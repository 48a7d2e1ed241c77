import { DobermanError, messageOf } from "../core/errors.ts";
import { VERSION } from "../core/version.ts";
import { createOnce, fileInfo } from "./files.ts";

const FUNCTIONS = {
  sqlite3_open_v2: { parameters: ["buffer", "buffer", "i32", "pointer"], result: "i32" },
  sqlite3_exec: { parameters: ["pointer", "buffer", "pointer", "pointer", "pointer"], result: "i32" },
  sqlite3_prepare_v2: { parameters: ["pointer", "buffer", "i32", "buffer", "pointer"], result: "i32" },
  sqlite3_bind_double: { parameters: ["pointer", "i32", "f64"], result: "i32" },
  sqlite3_changes: { parameters: ["pointer"], result: "i32" },
  sqlite3_column_name: { parameters: ["pointer", "i32"], result: "pointer" },
  sqlite3_errmsg: { parameters: ["pointer"], result: "pointer" },
  sqlite3_finalize: { parameters: ["pointer"], result: "i32" },
  sqlite3_close_v2: { parameters: ["pointer"], result: "i32" },
} as const;
/** These run for every row or value. */
const FAST_FUNCTIONS = {
  sqlite3_bind_text: { parameters: ["pointer", "i32", "buffer", "i32", "isize"], result: "i32" },
  sqlite3_bind_int64: { parameters: ["pointer", "i32", "i64"], result: "i32" },
  sqlite3_step: { parameters: ["pointer"], result: "i32" },
  sqlite3_reset: { parameters: ["pointer"], result: "i32" },
  sqlite3_column_type: { parameters: ["pointer", "i32"], result: "i32" },
  sqlite3_column_text: { parameters: ["pointer", "i32"], result: "pointer" },
  sqlite3_column_double: { parameters: ["pointer", "i32"], result: "f64" },
} as const;

export type Sqlite = Deno.DynamicLibrary<typeof FUNCTIONS & typeof FAST_FUNCTIONS>["symbols"];

const LINUX_FOLDERS = [`/usr/lib/${Deno.build.arch}-linux-gnu`, "/usr/lib64", "/usr/lib"];

let library: string | undefined;
/** Reported only if a database is needed after all. */
let unpackFailure: unknown = "This system has none.";
let loaded: Sqlite | undefined;

/** Absolute paths only: a bare name would be searched for where a project's variables point. */
export function systemLibrary(): string | undefined {
  if (Deno.build.os === "darwin") return "/usr/lib/libsqlite3.dylib";
  if (Deno.build.os === "windows") return "C:\\Windows\\System32\\winsqlite3.dll";
  return LINUX_FOLDERS.map((folder) => `${folder}/libsqlite3.so.0`).find(fileInfo);
}

/** Where the system has no SQLite, unpacks the copy that the executable carries into the user's own folder. */
export async function provideSqlite(configDir: string): Promise<void> {
  library ??= systemLibrary();
  if (!library) await unpack(configDir);
}

async function unpack(configDir: string): Promise<void> {
  const carried = `${configDir}/libsqlite3-${VERSION}-${Deno.build.arch}.so`;
  try {
    if (!fileInfo(carried)) {
      const { default: { base64 } } = await import("../../build/sqlite-library.json", { with: { type: "json" } });
      createOnce(carried, (await import("node:buffer")).Buffer.from(base64, "base64"));
    }
    library = carried;
  } catch (error) {
    unpackFailure = error;
  }
}

/** Deno makes machine code for each function that it binds, which takes as long as 200 calls through a pointer. */
function load(path: string): Sqlite {
  const addresses = Object.fromEntries(Object.keys(FUNCTIONS).map((name) => [name, { type: "pointer" } as const]));
  const symbols: Record<string, unknown> = { ...Deno.dlopen(path, { ...addresses, ...FAST_FUNCTIONS }).symbols };
  for (const [name, signature] of Object.entries(FUNCTIONS)) {
    const pointer = new Deno.UnsafeFnPointer(symbols[name] as Deno.PointerObject<typeof signature>, signature);
    symbols[name] = pointer.call.bind(pointer);
  }
  return symbols as Sqlite;
}

export function sqlite(): Sqlite {
  try {
    library ??= systemLibrary();
    if (!library) throw unpackFailure;
    return loaded ??= load(library);
  } catch (error) {
    throw new DobermanError(`SQLite could not be loaded: ${messageOf(error)} Install your system's SQLite package.`);
  }
}
