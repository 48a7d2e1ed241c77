import { Buffer } from "node:buffer";

export const MIN_PASSWORD_LENGTH = 8;
const ROUNDS = 600_000;

/** The text to store: format, salt and PBKDF2-SHA256 hash. */
export async function hashPassword(password: string, salt: string = newSalt()): Promise<string> {
  const bytes = new TextEncoder().encode(password.normalize("NFKC"));
  const key = await crypto.subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveBits"]);
  const recipe = {
    name: "PBKDF2",
    hash: "SHA-256",
    salt: new Uint8Array(Buffer.from(salt, "hex")),
    iterations: ROUNDS,
  };
  return `1:${salt}:${Buffer.from(await crypto.subtle.deriveBits(recipe, key, 256)).toString("hex")}`;
}

function newSalt(): string {
  return Buffer.from(crypto.getRandomValues(new Uint8Array(16))).toString("hex");
}

export async function isPassword(stored: string, password: string): Promise<boolean> {
  return stored === await hashPassword(password, stored.split(":")[1]);
}
