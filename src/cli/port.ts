import { UsageError } from "../core/errors.ts";

export function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError("A port is a whole number up to 65535.");
}
