import { fileInfo, writeWhole } from "./files.ts";

export function readText(path: string): string | undefined {
  return fileInfo(path) && Deno.readTextFileSync(path);
}

/** A reader sees the old text or the new, never a part. */
export function replaceText(path: string, text: string): void {
  writeWhole(path, new TextEncoder().encode(text), Deno.renameSync);
}

export function removeFile(path: string): void {
  if (fileInfo(path)) Deno.removeSync(path);
}
