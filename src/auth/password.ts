import { Buffer } from "node:buffer";

export const MIN_PASSWORD_LENGTH = 8;
const ROUNDS = 600_000;

/** The text to store: format, salt and PBKDF2-SHA256 hash. */
export async function hashPassword(
  password: string,
  salt: Uint8Array = crypto.getRandomValues(new Uint8Array(16)),
): Promise<string> {
  const bytes = new TextEncoder().encode(password.normalize("NFKC"));
  const key = await crypto.subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveBits"]);
  const recipe = { name: "PBKDF2", hash: "SHA-256", salt: new Uint8Array(salt), iterations: ROUNDS };
  const hash = await crypto.subtle.deriveBits(recipe, key, 256);
  return `1:${Buffer.from(salt).toString("hex")}:${Buffer.from(hash).toString("hex")}`;
}

export async function isPassword(stored: string, password: string): Promise<boolean> {
  return stored === await hashPassword(password, Buffer.from(stored.split(":")[1], "hex"));
}
