import SHAPES from "../../build/policies/secrets.json" with { type: "json" };
import { decodings, looksMadeUp, looksRandom } from "./encodings.ts";
import { matchShapes, type Span } from "./shapes.ts";

/** For an encoded secret, `value` is decoded and the span is that of the whole encoded run. */
export interface Secret extends Span {
  /** An id in `policies/secrets.yaml`, or "assignment". */
  kind: string;
  value: string;
  /** A known shape, or a random value under a secret's name. The rest may as well be a dummy password. */
  strong: boolean;
  encoded: boolean;
}

export const MASK = "[redacted]";
const ENCODING_LAYERS = 2;

const ASSIGNMENT =
  /(?:key|token|secret|pass(?:w(?:or)?d|phrase)?|pwd|credentials?)(?:_base)?(?=\\?["']?[ \t]{0,8}[:=])(?<=([\w-]{1,48}))\\?["']?[ \t]{0,8}(?::=|=>|[:=])[ \t]{0,8}(\\?["'])?([\w+/.~!@#%^*-]{6,512}={0,2})(?![^\s"'`\\,;&)}<])/gi;

/** The last line of a private key may be short. */
const KEY_LINE = /(?<!\\)(?:[A-Za-z\d+/=]{32,}|[A-Za-z\d+/=]{4,31}(?=(?:\\[rn]|[^A-Za-z]){0,16}-----$))/g;

function isPlaceholder(value: string): boolean {
  return /example|placeholder|redacted|changeme|dummy|sample|your[_-]?[a-z]{3}|xxxxx|\*\*\*|\.\.\.|0{12}/i.test(value);
}

function namesSecret(name: string): boolean {
  if (
    /public|publishable|site|page|next|cursor|continuation|sync|[cx]srf|idempoten|cache|bypass|^(old)?pwd$/i.test(name)
  ) {
    return false;
  }
  return !/key$/i.test(name) || /^[A-Z\d_]+_KEY$/.test(name) ||
    /(api|access|secret|private|auth|signing|encryption|master|license|client|app|service)[_-]?key$/i.test(name);
}

function* assignments(text: string): Generator<Secret> {
  const lower = text.includes("=") || text.includes(":") ? text.toLowerCase() : "";
  if (!["key", "token", "secret", "pass", "pwd", "credential"].some((word) => lower.includes(word))) return;
  for (const { 0: whole, 1: name, 2: quote, 3: value, index } of text.matchAll(ASSIGNMENT)) {
    if (
      !namesSecret(name) || /^(\.{0,2}\/[a-z]+\/|[~.]|[a-z_]\w*(\.[a-z_]+)+$)/i.test(value) || isPlaceholder(value)
    ) continue;
    const strong = value.length >= 16 && looksRandom(value);
    // In code, a bare word after a name is a variable or a type.
    if (!strong && !quote && !/\d/.test(value) && !/^[A-Z\d_]+=\S/.test(name + whole.slice(-value.length - 1))) {
      continue;
    }
    const end = index + whole.length;
    yield { kind: "assignment", value, start: end - value.length, end, strong, encoded: false };
  }
}

function* knownShapes(text: string): Generator<Secret> {
  for (const [{ id: kind, weak }, { start, end }] of matchShapes(SHAPES, text)) {
    const value = text.slice(start, end);
    const secret = { kind, value, start, end, strong: !weak, encoded: false };
    if (kind === "private-key") {
      for (const { 0: line, index } of value.matchAll(KEY_LINE)) {
        yield { ...secret, value: line, start: start + index, end: start + index + line.length };
      }
    } else if (!isPlaceholder(value)) yield secret;
  }
}

/** All the decoded runs are scanned as one text, as there may be very many. */
function encodedSecrets(text: string, layers: number): Secret[] {
  const runs = layers > 0 ? decodings(text) : [];
  if (runs.length === 0) return [];
  let run = 0, offset = 0;
  return findSecrets(runs.map(({ text }) => text).join("\0\n"), layers - 1).map((secret) => {
    while (offset + runs[run].text.length <= secret.start) offset += runs[run++].text.length + 2;
    return { ...secret, start: runs[run].start, end: runs[run].end, encoded: true };
  });
}

/** In order of position. Of those that overlap, a strong one wins, then a plain one, then a known shape. */
export function findSecrets(text: string, layers = ENCODING_LAYERS): Secret[] {
  // A secret is a long word, or follows a separator or a password option. Most commands stop here.
  if (text.length < 12 || !/[\w-]{16}|[:=%]| -p| --[apst]/.test(text)) return [];
  const rank = ({ strong, encoded, kind }: Secret) =>
    (strong ? 4 : 0) + (encoded ? 0 : 2) + Number(kind !== "assignment");
  const found: Secret[] = [];
  const all = [...knownShapes(text), ...assignments(text), ...encodedSecrets(text, layers)];
  for (const secret of all.sort((a, b) => a.start - b.start)) {
    const last = found.at(-1);
    if (!last || last.end <= secret.start || (last.encoded && secret.encoded && secret.strong)) found.push(secret);
    else if (rank(secret) > rank(last)) found[found.length - 1] = secret;
  }
  return found;
}

/** One cheap test that most source code fails, for callers that want only random-looking secrets. */
export function mayHoldRandomValue(text: string): boolean {
  return /(?:\d|[a-z][A-Z][a-z]?[A-Z])(?:[\w+/%-]{11}|(?<=[\w+/%-]{12}))|A[KS]IA|@(?<=:[^\s/@]{8,128}@)/.test(text);
}

/** Only an issuer's own shape tells a live credential from one made up for a test or for local development. */
export function isIssued({ kind, value, strong }: Secret): boolean {
  if (!strong || kind === "assignment" || kind === "jwt" || looksMadeUp(value)) return false;
  // An AWS key is nearly all capitals, and other tokens may start with long account numbers.
  return kind === "aws-access-key" || looksRandom(value) || looksRandom(value.slice(-24));
}

/** Masks every secret, weak ones too, or only those given (in order of position). */
export function maskSecrets(text: string, secrets: readonly Secret[] = findSecrets(text)): string {
  let masked = "", position = 0;
  for (const { start, end } of secrets) {
    if (start >= position) masked += text.slice(position, start) + MASK;
    position = Math.max(position, end);
  }
  return masked + text.slice(position);
}
