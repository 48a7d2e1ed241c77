/** JSON-RPC over a pipe: one message a line. */
import { Buffer } from "node:buffer";
import { isRecord, type Json } from "../core/json.ts";
import { MAX_PAYLOAD_BYTES } from "../core/limits.ts";

export type Id = string | number;

export interface Message {
  id?: Id | null;
  method?: string;
  params?: Json;
  result?: Json;
  error?: Json;
}

/** `text` is what gets forwarded, so that fields and numbers we know nothing about arrive as they were sent. */
export interface Line {
  text: string;
  message: Message;
}

/** `id` is a best guess, so that whoever waits for this message can be told. */
export interface BadLine {
  problem: string;
  code: number;
  id: Id | null;
  isRequest: boolean;
}

export const [PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR] = [-32700, -32600, -32603];

const NEWLINE = 10;
const EDGE_BYTES = 256;
const decoder = new TextDecoder("utf-8", { fatal: true });

function badLine(bytes: Buffer, problem: string, code = INVALID_REQUEST): BadLine {
  const edges = `${bytes.subarray(0, EDGE_BYTES)}{}${bytes.subarray(-EDGE_BYTES)}`;
  const topLevel = edges.replace(/(?<!^\s*)\{.*\}(?!\s*$)/s, "");
  const [, text, number] = topLevel.match(/"id"\s*:\s*(?:"([^"\\]*)"|(-?\d+))/) ?? [];
  return { problem, code, id: text ?? (number ? Number(number) : null), isRequest: topLevel.includes('"method"') };
}

/** Of a repeated key, some parsers take the first value and some the last. */
function repeatsKey(text: string, value: unknown): boolean {
  const keys = (json: string) => json.replace(/\\./g, "").replace(/"[^"]*"|[^":]+/g, "").length;
  const rewritten = JSON.stringify(value);
  return rewritten !== text && keys(rewritten) !== keys(text);
}

/** Go's parser, for one, takes "Method" for "method". */
function miscases(fields: Json, names: string[]): boolean {
  return Object.keys(fields).some((key) => !names.includes(key) && names.includes(key.toUpperCase().toLowerCase()));
}

function problemWith(text: string, value: unknown): string | undefined {
  if (!isRecord(value)) return "it is not one JSON-RPC object (batches are not accepted)";
  const { method, params, result, error } = value;
  if (method !== undefined && (typeof method !== "string" || result || error)) return "it has no valid method";
  const miscased = miscases(value, ["id", "method", "params", "result", "error"]) ||
    (method === "tools/call" && miscases(params ?? {}, ["name", "arguments"]));
  if (miscased || repeatsKey(text, value)) return "it repeats a key or spells one in the wrong case";
}

function parse(bytes: Buffer): Line | BadLine {
  try {
    const raw = decoder.decode(bytes).trim();
    const message = JSON.parse(raw);
    const problem = problemWith(raw, message);
    // In valid JSON a carriage return is only a space, but some readers end the line there.
    return problem ? badLine(bytes, problem) : { text: raw.replaceAll("\r", " "), message };
  } catch {
    return badLine(bytes, "it is not valid JSON in UTF-8", PARSE_ERROR);
  }
}

/** Of a line past the limit, only the start and the end are kept. */
export async function* readLines(stream: ReadableStream<Uint8Array>): AsyncGenerator<Line | BadLine> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  function* finish() {
    const bytes = Buffer.concat(pieces);
    const tooLong = size > MAX_PAYLOAD_BYTES;
    [pieces, size] = [[], 0];
    if (tooLong) yield badLine(bytes, `it is over the limit of ${MAX_PAYLOAD_BYTES / 2 ** 20} MB`);
    else if (bytes.some((byte) => byte > 32)) yield parse(bytes);
  }
  for await (let chunk of stream) {
    while (chunk.length) {
      const end = chunk.indexOf(NEWLINE);
      const piece = end < 0 ? chunk : chunk.subarray(0, end);
      pieces.push(piece);
      size += piece.length;
      if (size > MAX_PAYLOAD_BYTES) pieces.splice(2, pieces.length - 4);
      if (end < 0) break;
      yield* finish();
      chunk = chunk.subarray(end + 1);
    }
  }
  yield* finish();
}

export const encode = (fields: Message): string => JSON.stringify({ jsonrpc: "2.0", ...fields });

/** Changes a message without rounding the large numbers in it. */
export function edited(text: string, change: (message: Json) => void): string {
  const { rawJSON } = JSON as unknown as { rawJSON(source: string): unknown };
  const exact = (_: string, value: unknown, context?: { source: string }) =>
    typeof value === "number" ? rawJSON(context!.source) : value;
  const message = JSON.parse(text, exact);
  change(message);
  return JSON.stringify(message);
}

/** What a 2026-07-28 request says about itself; undefined under the `initialize` protocols. */
export const metaOf = (params: Json | undefined, name: string): Json | undefined =>
  params?._meta?.[`io.modelcontextprotocol/${name}`];

/** Stops a request in a form that the agent gets to read. */
export function refusal({ id, method, params }: Message, text: string): string {
  if (method !== "tools/call" || params?.task) return encode({ id, error: { code: INTERNAL_ERROR, message: text } });
  const resultType = metaOf(params, "protocolVersion") && "complete";
  return encode({ id, result: { resultType, content: [{ type: "text", text }], isError: true } });
}
