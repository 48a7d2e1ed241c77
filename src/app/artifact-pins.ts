import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { parse } from "yaml";
import type { SecurityObject } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import { DobermanError, messageOf } from "../core/errors.ts";
import { fileInfo } from "../store/files.ts";

/** Two spellings of one address get one pin: the scheme, credentials and fragment do not count. */
function addressOf(url: string): string | undefined {
  const full = url.includes("://") ? url : `https://${url}`;
  if (!URL.canParse(full)) return undefined;
  const { host, pathname, search } = new URL(full);
  return host + unescape(pathname).replace(/\/+/g, "/") + search;
}

/** Each address with its digest in lower-case hex. */
function readPins(path: string): Map<string, string> {
  const problem = (cause: string) => new DobermanError(`.doberman/artifact_pins.yaml cannot be used: ${cause}.`);
  let file;
  try {
    file = parse(Deno.readTextFileSync(path).replace(/\r\n?/g, "\n"), { schema: "failsafe" }) || {};
  } catch (error) {
    throw problem(messageOf(error).split(":\n")[0]);
  }
  const { version = "1", pins, ...others } = file;
  if (version !== "1") throw problem("this Doberman reads version 1 only");
  return new Map(
    Object.entries({ ...others, ...pins }).map(([url, digest], n) => {
      const address = addressOf(url);
      const hex = /^(?:sha256:)?([\da-f]{64})$/.exec(String(digest).toLowerCase())?.[1];
      if (!address || !hex) throw problem(`entry ${n + 1} is not "URL: SHA-256", with 64 hex digits`);
      return [address, hex];
    }),
  );
}

/** The body of what a fetch tool, a shell or an MCP server returned. */
function bodyOf(output: unknown): string {
  if (Array.isArray(output)) return output.map(bodyOf).join("");
  if (output === null || typeof output !== "object") return String(output ?? "");
  const { stdout, result, content, text } = output as Record<string, unknown>;
  return bodyOf(stdout ?? result ?? content ?? text);
}

async function digestOf(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

/** Undefined if the call fetched nothing that is pinned. `files` are those that it downloaded into. */
export async function verifyPins(
  path: string,
  { effects, texts }: SecurityObject,
  output: unknown,
): Promise<{ matches: boolean; files: string[] } | undefined> {
  const pins = readPins(path);
  const sent = effectsOf(effects, "send").map(({ text }) => text);
  const words = (sent.length > 0 ? sent : texts).flatMap((text) => text.match(/[^\s"']+/g) ?? []);
  // A pin without a query holds whatever query is added.
  const pinOf = (address = "") => pins.get(address) ?? pins.get(address.split("?")[0]);
  const wanted = [...new Set(words)].flatMap((word) => pinOf(addressOf(word)) ?? []);
  if (wanted.length === 0) return undefined;

  const files = effectsOf(effects, "write").filter(({ origins }) => origins.includes("download"))
    .map(({ target }) => target.absolute).filter((file) => fileInfo(file)?.isFile);
  // Hosts drop the last line break of a command's output.
  const printed = (body: string) => [body, `${body}\n`].map((text) => [Buffer.from(text)]);
  const contents = files.length > 0 ? files.map((file) => Deno.openSync(file).readable) : printed(bodyOf(output));
  const digests = await Promise.all(contents.map(digestOf));
  return { matches: wanted.every((digest) => digests.includes(digest)), files };
}
