import type { Span } from "./shapes.ts";

/** The span is that of the encoded run. */
export interface Decoding extends Span {
  encoding: "base64" | "hex" | "url";
  text: string;
}

// Three printable bytes give only these base64 characters, so the pattern finds the alignment and skips binary data,
// hashes and identifiers without decoding them. The same goes for hex.
const BASE64_TEXT =
  /(?:[CDI-Za-f][AC-HQS-Xgi-nwyz0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\w+/-](?:\r?\n)?){4,16384}(?:[\w+/-]{2,3}(?![\w+/-])={0,2})?/g;
const HEX_TEXT = /(?:[2-7][\da-f]|0[9ad]){10,32768}/gi;
const URL_TEXT = /(?<![\w%.~+=:@/-])(?=[\w%.~+=:@/-]{12})[\w.~+=:@/-]*%[\da-f]{2}[\w%.~+=:@/-]*/gi;

// Twice as fast as Buffer on many short runs. Unlike decodeURIComponent, `unescape` does not throw on a stray sign.
const fromBase64 = (run: string) => atob(run.replace(/[-_=]/g, (sign) => sign === "-" ? "+" : sign === "_" ? "/" : ""));
const fromHex = (run: string) => unescape(run.replace(/../g, "%$&"));

/** The runs of `text` that are themselves text in base64, hex or URL encoding, one layer deep. */
export function decodings(text: string): Decoding[] {
  const runs = (encoding: Decoding["encoding"], pattern: RegExp, decode: (run: string) => string) =>
    Array.from(
      text.matchAll(pattern),
      ({ 0: run, index: start }) => ({ encoding, text: decode(run), start, end: start + run.length }),
    );
  const hasLongWord = /[A-Za-z\d]{16}/.test(text);
  return [
    ...hasLongWord ? runs("base64", BASE64_TEXT, fromBase64) : [],
    ...hasLongWord ? runs("hex", HEX_TEXT, fromHex) : [],
    ...text.includes("%") ? runs("url", URL_TEXT, unescape) : [],
  ];
}

export function looksMadeUp(value: string): boolean {
  return /test|fake|mock|abcde|12345|a1b2c3|abc123|deadbeef/i.test(value);
}

/** Generated values change between capitals, small letters and digits far more often than names and words do. */
export function looksRandom(value: string): boolean {
  const pieces = value.slice(0, 256).match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return pieces.length >= 5 && /[a-z]/i.test(value) && pieces.join("").length / pieces.length < 3.3 &&
    !looksMadeUp(value);
}

/** A long base64 run that is not a `data:` URI. */
export function hasEncodedBlob(text: string): boolean {
  return text.length >= 1500 &&
    (text.match(/(?<![A-Za-z0-9+/]|;base64,)[A-Za-z0-9+/]{1500}/g) ?? []).some((run) => new Set(run).size > 12);
}

/** Data spelled into subdomains. One generated label, as cloud hosts have, stays under the limit. */
export function hasEncodedLabels(host: string): boolean {
  const labels = host.split(".").slice(0, -2).filter((label) => /^(?=.*\d)[a-z\d]{16,}$/.test(label));
  return labels.join("").length > 36 || labels.some((label) => decodings(label)[0]?.text.length >= label.length / 2);
}
