import { toHex } from "../core/text.ts";
import type { UserKey } from "./key.ts";

export async function sha256(text: string): Promise<string> {
  return toHex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
}

/** Checking never makes a key. */
export async function isSigned(key: UserKey, text: string, mac: string): Promise<boolean> {
  return key.exists() && mac === await key.fingerprint(text);
}
