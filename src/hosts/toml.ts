import { parse } from "smol-toml";
import { messageOf } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { stableJson } from "../core/text.ts";
import { lineEndOf, quoted, readText, refuseFile, Settings } from "./settings.ts";

const STRING = String.raw`(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')`;

/** The edits of `Settings` for TOML. No TOML library keeps comments, so each is made in the text and then checked. */
export class TomlSettings {
  constructor(readonly file: string, public text = readText(file) ?? "") {}

  get value(): Json {
    try {
      return parse(this.text.replace(/^\uFEFF/, ""));
    } catch (error) {
      return refuseFile(this.file, messageOf(error).split("\n")[0]);
    }
  }

  add(path: string[], words: string[]): void {
    const first = Object.keys(path.slice(0, -1).reduce((inner, key) => inner[key], this.value))[0];
    const line = `${path.at(-1)} = [${quoted(words)}]${lineEndOf(this.text)}`;
    this.#edit(path, () => words, `(?=["']?${first}["']?\\s*=)`, line);
  }

  /** Only an empty list. */
  remove(path: string[]): void {
    this.#edit(path, () => undefined, `${path.at(-1)} = \\[\\]\r?\n`, "");
  }

  replace(path: string[], word: string): void {
    this.#edit(path, () => word, `(?<=${path.at(-1)}["']?\\s*=\\s*)${STRING}`, quoted([word]));
  }

  replaceStart(path: string[], count: number, words: string[]): void {
    const { length } = path.reduce((inner, key) => inner[key], this.value);
    const start = `(?<=${path.at(-1)}["']?\\s*=\\s*\\[)(?:\\s*${STRING}\\s*,?){${count}}`;
    this.#edit(path, (list) => list.toSpliced(0, count, ...words), start, quoted(words, length > count));
  }

  /** Tries the edit wherever the pattern matches, and keeps the one that changes the value at `path` and no other. */
  #edit(path: string[], change: (old: string[]) => unknown, pattern: string, replacement: string): void {
    const expected = this.value;
    const [table, key] = [path.slice(0, -1).reduce((inner, key) => inner[key], expected), path.at(-1)!];
    table[key] = change(table[key]);
    for (const { index, 0: old } of this.text.matchAll(new RegExp(pattern, "g"))) {
      const text = this.text.slice(0, index) + replacement + this.text.slice(index + old.length);
      try {
        if (stableJson(new TomlSettings(this.file, text).value) === stableJson(expected)) {
          return void (this.text = text);
        }
      } catch {
        // This match was part of something else.
      }
    }
    refuseFile(this.file, `"${path.join(".")}" is written in a form that Doberman cannot edit`);
  }
}

/** A missing file reads as empty. */
export function openSettings(file: string): Settings | TomlSettings {
  return /\.toml$/i.test(file) ? new TomlSettings(file) : new Settings(file);
}
