import { DobermanError } from "../core/errors.ts";
import { toHex } from "../core/text.ts";
import { createOnce, fileInfo } from "./files.ts";

/** HMAC-SHA256 with the user's key, as 64 hex digits. Start the text with a word that says what it is for. */
export type Fingerprint = (text: string) => Promise<string>;

export interface UserKey {
  readonly path: string;
  /** Using the key makes one if there is none. */
  exists(): boolean;
  readonly fingerprint: Fingerprint;
  encrypt(text: string): Promise<string>;
  /** Undefined unless `encrypt` made this with the same key. */
  decrypt(sealed: string): Promise<string | undefined>;
}

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
/** A long-lived process must follow a key that was restored or made anew. */
const REREAD_MS = 1000;

function readKey(path: string): Uint8Array<ArrayBuffer> {
  if (!fileInfo(path)) createOnce(path, crypto.getRandomValues(new Uint8Array(KEY_BYTES)));
  const recovery = "Restore it from a backup, or remove it and Doberman makes a new one.";
  let bytes;
  try {
    bytes = Deno.readFileSync(path);
  } catch {
    throw new DobermanError(`Cannot read the key ${path}. ${recovery}`);
  }
  if (bytes.length !== KEY_BYTES) throw new DobermanError(`The key ${path} is damaged. ${recovery}`);
  return bytes;
}

export function userKey(configDir: string): UserKey {
  const path = `${configDir}/fingerprint.key`;
  const encoder = new TextEncoder();
  let signer: Promise<CryptoKey> | undefined;
  let readAt = 0;

  async function sign(text: string): Promise<ArrayBuffer> {
    if (performance.now() - readAt > REREAD_MS) [signer, readAt] = [undefined, performance.now()];
    signer ??= crypto.subtle.importKey("raw", readKey(path), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    return crypto.subtle.sign("HMAC", await signer, encoder.encode(text));
  }
  // Derived from a fresh random nonce, so that no stored fingerprint can equal it.
  async function cipher(nonce: Uint8Array): Promise<CryptoKey> {
    return crypto.subtle.importKey("raw", await sign(`cipher ${nonce}`), "AES-GCM", false, ["encrypt", "decrypt"]);
  }

  return {
    path,
    exists: () => fileInfo(path) !== undefined,
    fingerprint: async (text) => toHex(await sign(text)),
    async encrypt(text) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipher(iv), encoder.encode(text));
      const { Buffer } = await import("node:buffer");
      return Buffer.concat([iv, new Uint8Array(sealed)]).toString("base64");
    },
    async decrypt(sealed) {
      const { Buffer } = await import("node:buffer");
      const bytes = new Uint8Array(Buffer.from(sealed, "base64"));
      const iv = bytes.subarray(0, NONCE_BYTES);
      return await crypto.subtle.decrypt({ name: "AES-GCM", iv }, await cipher(iv), bytes.subarray(NONCE_BYTES))
        .then((text) => new TextDecoder().decode(text), () => undefined);
    },
  };
}
