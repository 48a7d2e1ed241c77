import { maskSecrets, type Secret } from "./secrets.ts";

/** `label` is what names a string, as in `password: `. It is undefined for a key. */
type Change = (text: string, label?: string) => string;

/** A copy of `value` with each key and string changed, other than the bytes of an image, a sound or a PDF. */
function mapTexts(value: unknown, change: Change, label = ""): unknown {
  if (typeof value === "string") return change(value, label);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (value === null || typeof value !== "object") return value;
  const { type, mimeType = type } = value as Record<string, unknown>;
  const media = typeof mimeType === "string" && /^(image|audio|application\/pdf)/.test(mimeType);
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      change(key),
      media && /^(data|base64|blob)$/.test(key) ? inner : mapTexts(inner, change, `${key}: `),
    ]),
  );
}

/** All the text in a JSON value, one key or string a line, so that it can be scanned in one go. */
export function flatten(value: unknown): string {
  const lines: string[] = [];
  mapTexts(value, (text, label = "") => (lines.push(label + text), text));
  return lines.join("\n");
}

/** `value` in its own shape, less the secrets that were found in `flatten(value)`. */
export function maskWithin(value: unknown, secrets: readonly Secret[]): unknown {
  let [offset, first] = [0, 0];
  return mapTexts(value, (text, label) => {
    const from = offset + (label?.length ?? 0);
    const to = from + text.length;
    offset = to + 1;
    while (secrets[first]?.end <= from) first++;
    const inside: Secret[] = [];
    for (let n = first; secrets[n]?.start < to; n++) {
      const { start, end } = secrets[n];
      // Wrapped base64 may run on through a list of lines, but not into the key that follows.
      if (start < from && label === undefined) continue;
      inside.push({ ...secrets[n], start: Math.max(0, start - from), end: end - from });
    }
    return maskSecrets(text, inside);
  });
}
