import { dirname, resolve } from "node:path";
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { DobermanError, messageOf } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { fileInfo } from "../store/files.ts";
import { replaceText } from "../store/text-file.ts";

/** A file's new text, or undefined to delete it. */
export interface FileChange {
  file: string;
  text: string | undefined;
  /** One of Doberman's own notes, not worth a mention. */
  quiet?: boolean;
}

/** Undefined if there is no such file. A byte order mark is kept. */
export function readText(file: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Deno.readFileSync(file));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    refuseFile(file, error instanceof TypeError ? "it is not UTF-8" : messageOf(error));
  }
}

/** Writes through a link, keeps the file's mode, and never leaves half a file. */
export function applyChange({ file, text }: FileChange): void {
  if (text === undefined) return Deno.removeSync(file);
  const { isSymlink, mode } = fileInfo(file) ?? {};
  if (isSymlink) return applyChange({ file: resolve(Deno.realPathSync(dirname(file)), Deno.readLinkSync(file)), text });
  replaceText(file, text);
  if (mode && Deno.build.os !== "windows") Deno.chmodSync(file, mode & 0o777);
}

export const lineEndOf = (text: string): string => text.includes("\r\n") ? "\r\n" : "\n";

export function refuseFile(file: string, reason: string): never {
  throw new DobermanError(`Cannot use ${file}: ${reason}. It was left as it is; correct it and try again.`);
}

/** As items of a list, in JSON and TOML alike. */
export function quoted(words: string[], moreFollow = false): string {
  return words.map((word) => JSON.stringify(word)).join(", ") + (moreFollow && words.length > 0 ? "," : "");
}

const end = (node: Node) => node.offset + node.length;

/** A JSON file with comments. Edits touch only the bytes of the value concerned, so `remove` undoes `add`. */
export class Settings {
  text = "";
  #root!: Node;

  constructor(readonly file: string, text = readText(file) ?? "") {
    this.#load(text);
  }

  get value(): Json {
    return structuredClone(getNodeValue(this.#root));
  }

  #load(text: string): void {
    const errors: ParseError[] = [];
    const root = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true, allowEmptyContent: true });
    for (const { error, offset } of errors) {
      refuseFile(this.file, `${printParseErrorCode(error)} on line ${text.slice(0, offset).split("\n").length}`);
    }
    if (!root) return this.#load(`${text}${/\S[^\n]*$/.test(text) ? lineEndOf(text) : ""}{}${lineEndOf(text)}`);
    if (root.type !== "object") refuseFile(this.file, "it does not hold a JSON object");
    [this.text, this.#root] = [text, root];
  }

  /** Of two equal keys a host reads the last and we would edit the first. */
  #find(path: JSONPath): Node | undefined {
    const parent = path.length > 0 ? this.#find(path.slice(0, -1)) : undefined;
    const twins = parent?.children?.filter((child) =>
      child.type === "property" && child.children![0].value === path.at(-1)
    );
    if (twins && twins.length > 1) refuseFile(this.file, `"${path.join(".")}" appears twice`);
    return findNodeAtLocation(this.#root, path);
  }

  /** Where the comma that follows `node` is, past any comments. */
  #commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(end(node));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  /** Adds a key that is not there yet, or with a last step of -1, an item to a list. Makes the parents. */
  add(path: JSONPath, value: unknown): void {
    const [above, key] = [path.slice(0, -1), path.at(-1)!];
    const parent = this.#find(above);
    if (!parent) return this.add(above, key === -1 ? [value] : { [key]: value });
    if (parent.type !== (key === -1 ? "array" : "object")) {
      refuseFile(this.file, `"${above.join(".")}" is not ${key === -1 ? "a list" : "an object"}`);
    }
    const text = this.text;
    const unit = text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
    const newLine = (depth: number) => lineEndOf(text) + unit.repeat(depth);
    const item = `\n${key === -1 ? "" : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, unit)}`
      .replaceAll("\n", newLine(path.length));
    // After any comment, which thus stays on its line.
    const at = text.slice(0, end(parent) - 1).trimEnd().length;
    const last = parent.children!.at(-1);
    const closing = at === end(parent) - 1 ? newLine(above.length) : "";
    if (!last) return this.#load(text.slice(0, at) + item + closing + text.slice(at));
    if (this.#commaAfter(last)) return this.#load(`${text.slice(0, at)}${item},${text.slice(at)}`);
    this.#load(`${text.slice(0, end(last))},${text.slice(end(last), at)}${item}${text.slice(at)}`);
  }

  replace(path: JSONPath, word: string): void {
    const node = this.#find(path)!;
    this.#load(this.text.slice(0, node.offset) + quoted([word]) + this.text.slice(end(node)));
  }

  /** Puts `words` in place of the first `count` items of a list. */
  replaceStart(path: JSONPath, count: number, words: string[]): void {
    for (let n = 0; n < count; n++) this.remove([...path, 0]);
    const { offset, children } = this.#find(path)!;
    this.#load(this.text.slice(0, offset + 1) + quoted(words, children!.length > 0) + this.text.slice(offset + 1));
  }

  /** Removes a value with its comma and the space before it. Comments stay. */
  remove(path: JSONPath): void {
    const value = this.#find(path)!;
    const node = value.parent!.type === "property" ? value.parent! : value;
    const siblings = node.parent!.children!;
    const previous = siblings[siblings.indexOf(node) - 1];
    const comma = this.#commaAfter(node) ?? (previous && this.#commaAfter(previous)) ?? -1;
    const slice = (from: number, to: number) =>
      comma >= from && comma < to
        ? this.text.slice(from, comma) + this.text.slice(comma + 1, to)
        : this.text.slice(from, to);
    const start = previous ? end(previous) : node.parent!.offset + 1;
    const [gap, after] = [slice(start, node.offset), slice(end(node), this.text.length)];
    const leavesEmpty = !previous && !gap.trim() && /^\s*[\]}]/.test(after);
    const endsLineComment = gap.includes("//") && !/^[ \t]*\r?\n/.test(after);
    this.#load(slice(0, start) + (endsLineComment ? gap : gap.trimEnd()) + (leavesEmpty ? after.trimStart() : after));
  }
}
