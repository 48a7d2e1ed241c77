import type { Origin } from "../core/effects.ts";

/** Stands for a stretch of text that cannot be known. A noncharacter, so it survives being parsed again. */
export const UNKNOWN = "\uffff";

const MAX_TEXT = 1 << 20;

/** A word, a variable or a stream, as far as it can be known without running anything. */
export interface Value {
  readonly text: string;
  readonly origins: readonly Origin[];
  /** The text is a pattern for file names. */
  readonly glob?: boolean;
  /** Wildcards for the paths that the pattern leaves out. */
  readonly except?: readonly string[];
  /** It spells out a secret variable, as `echo` does. */
  readonly reveals?: boolean;
  /** It is a file as git has it. */
  readonly committed?: boolean;
  /** It may stand for any number of words. */
  readonly many?: boolean;
  /** It is unknown, but one of these. */
  readonly choices?: readonly Value[];
  /** It is the content of this file, which is read only if someone needs the text. */
  readonly file?: string;
  /** It names a pipe that holds this, as `<(...)` does. */
  readonly piped?: Value;
}

export function literal(text: string): Value {
  return { text, origins: [] };
}

export const EMPTY = literal("");

export function originsOf(values: readonly (Value | undefined)[]): Origin[] {
  return [...new Set(values.flatMap((value) => value?.origins ?? []))];
}

/** Something computed from `sources`. */
export function unknown(...sources: (Value | undefined)[]): Value {
  return { text: UNKNOWN, origins: originsOf(sources) };
}

export function tainted(...origins: Origin[]): Value {
  return { text: UNKNOWN, origins };
}

export function isKnown(value: Value): boolean {
  return !value.text.includes(UNKNOWN);
}

export function withText(value: Value, text: string): Value {
  return { text, origins: value.origins, glob: value.glob, except: value.except, many: value.many };
}

export function joined(values: readonly Value[], separator = ""): Value {
  const parts = separator ? values : values.filter((value) => value.text !== "" || value.origins.length > 0);
  if (parts.length === 1) return parts[0];
  const tooLong = parts.reduce((length, part) => length + part.text.length, 0) > MAX_TEXT;
  return {
    text: tooLong ? UNKNOWN : parts.map((part) => part.text).join(separator),
    origins: originsOf(parts),
    glob: parts.some((part) => part.glob),
    except: parts.find((part) => part.except)?.except,
    reveals: parts.some((part) => part.reveals),
    many: parts.some((part) => part.many),
  };
}

export function split(value: Value, separator: RegExp = /\s+/): Value[] {
  return value.text.split(separator).filter(Boolean).map((text) => withText(value, text));
}
