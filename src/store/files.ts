import { causeOf, DobermanError } from "../core/errors.ts";
import { dirname } from "../core/posix.ts";

const IGNORED = "/.gitignore\n*.db\n*.db-*\n";

/** Does not follow a final link. */
export function fileInfo(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Runs a step that writes `path`. Losing a race to create it is fine; any other failure names the way out. */
export function creating(path: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return;
    const cause = causeOf(error);
    throw new DobermanError(`Cannot create ${path} (${cause}). Make its folder writable, or free some disk space.`);
  }
}

/** The file appears whole or not at all: `publish` gives a finished draft its name. */
export function writeWhole(path: string, bytes: Uint8Array, publish: (draft: string, path: string) => void): void {
  const draft = `${path}.${crypto.randomUUID()}`;
  creating(path, () => {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      Deno.writeFileSync(draft, bytes, { createNew: true, mode: 0o600 });
      publish(draft, path);
    } finally {
      if (fileInfo(draft)) Deno.removeSync(draft);
    }
  });
}

/** Of several racing writers the first wins. */
export function createOnce(path: string, bytes: Uint8Array): void {
  writeWhole(path, bytes, Deno.linkSync);
}

/** A clone can ship a link where Doberman keeps its state, to make it write somewhere else. */
export function ownEntry(path: string, kind: "isFile" | "isDirectory"): Deno.FileInfo | undefined {
  const info = fileInfo(path);
  if (!info || info[kind]) return info;
  throw new DobermanError(`${path} is a link or not what Doberman made, so it is left alone. Remove it.`);
}

/** Call before writing anything in a repo's `.doberman` folder. */
export function makeStateDir(stateDir: string): void {
  if (!ownEntry(stateDir, "isDirectory")) creating(stateDir, () => Deno.mkdirSync(stateDir, { mode: 0o700 }));
  const ignore = `${stateDir}/.gitignore`;
  creating(ignore, () => Deno.writeTextFileSync(ignore, IGNORED, { createNew: true, mode: 0o600 }));
}
