/** Parsed from outside, so nothing about its shape is known. */
// deno-lint-ignore no-explicit-any
export type Json = Record<string, any>;

export function isRecord(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
