import { dirname } from "node:path";
import { creating, fileInfo } from "./files.ts";

export function readText(path: string): string | undefined {
  return fileInfo(path) && Deno.readTextFileSync(path);
}

/** A reader sees the old text or the new, never a part. */
export function replaceText(path: string, text: string): void {
  const draft = `${path}.${crypto.randomUUID()}`;
  creating(path, () => {
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      Deno.writeTextFileSync(draft, text, { createNew: true, mode: 0o600 });
      Deno.renameSync(draft, path);
    } finally {
      removeFile(draft);
    }
  });
}

export function removeFile(path: string): void {
  if (fileInfo(path)) Deno.removeSync(path);
}
