/** Reads and edits a policy file's YAML. */
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
  YAMLMap,
} from "yaml";
import { DobermanError, messageOf } from "../core/errors.ts";
import { printable, stableJson } from "../core/text.ts";
import { POLICIES, type Schema, validate } from "./schema.ts";

/** `key` is dotted. `set: null` removes the key; `add` and `remove` are for lists. */
export type Edit = { key: string; set?: string | number | boolean | null; add?: unknown; remove?: unknown };

function spelledKey(key: unknown): string {
  return `${isScalar(key) ? key.value : key}`.toLowerCase().replace(/[- ]/g, "_")
    .replace(/^(any|no)_?([fa])(?=lag$|rgument$)/, (_, start, letter) => start + letter.toUpperCase());
}

function open(name: string, text: string) {
  const lineCounter = new LineCounter();
  const fail = (offset: number, fault: string) =>
    new DobermanError(printable(`${name} line ${lineCounter.linePos(offset).line || 1}: ${fault.slice(0, 500)}.`));
  if (text.includes("\0")) throw fail(0, "this is not UTF-8 text. Save it as UTF-8");
  const plain = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n").replaceAll("\u00A0", " ");
  const options = { lineCounter, prettyErrors: false, logLevel: "error", uniqueKeys: false } as const;
  const document: Document = parseDocument(plain, options);
  const anchors = new Set<string | undefined>();
  visit(document, (_, node) => {
    if (isAlias(node) && !anchors.has(node.source)) {
      throw fail(node.range![0], "put quotes around a pattern that starts with *");
    }
    if (isNode(node)) anchors.add(node.anchor);
    const keys = new Set<unknown>();
    for (const { key } of isMap(node) ? node.items : []) {
      if (!isScalar(key)) continue;
      key.value = spelledKey(key);
      if (keys.has(key.value)) throw fail(key.range![0], `${key.value} is set twice`);
      keys.add(key.value);
    }
  });
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw fail(error.pos[0], `this is not valid YAML (${error.message})`);
  return { document, fail };
}

/** Where the last key of `path` that the text really has is written. */
function offsetOf(node: unknown, [key, ...rest]: unknown[]): number | undefined {
  const pair = isMap(node) ? node.items.find((pair) => spelledKey(pair.key) === key) : undefined;
  const item = isSeq(node) && typeof key === "number" ? node.items[key] : undefined;
  const here = pair?.key ?? item;
  if (isNode(here)) return offsetOf(pair?.value ?? item, rest) ?? here.range?.[0];
  // A lone entry stood for a list of one.
  return key === 0 ? offsetOf(node, rest) : undefined;
}

/** Throws a DobermanError that names the line. A key with nothing after it counts as left out. */
export function readDocument<T>(name: string, text: string, schema: Schema<T>): T {
  const { document, fail } = open(name, text);
  let data;
  try {
    data = document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  } catch (error) {
    throw fail(0, messageOf(error));
  }
  const result = validate(schema, data);
  if ("value" in result) return result.value;
  const key = result.at.filter((step) => typeof step === "string").join(".") || "the file";
  throw fail(offsetOf(document.contents, result.at) ?? 0, `${key} ${result.fault}`);
}

const isEmpty = (node: unknown) => !node || isScalar(node) && node.value === null;

/** The text with the edits made. Comments and line ends stay as they were. */
export function editDocument(name: string, text: string, edits: readonly Edit[]): string {
  const { document } = open(name, text);
  const inPlaceOf = <T extends Node>(old: unknown, node: T): T =>
    isNode(old) && isEmpty(old) ? Object.assign(node, { commentBefore: old.commentBefore ?? old.comment }) : node;
  if (!isMap(document.contents)) document.contents = inPlaceOf(document.contents, new YAMLMap());
  for (const { key, set, add, remove } of edits) {
    const path = key.split(".");
    const old = document.get(path[0], true);
    if (set === null) document.deleteIn(path);
    else if (set !== undefined) {
      if (path.length > 1 && isEmpty(old)) document.set(path[0], inPlaceOf(old, new YAMLMap()));
      document.setIn(path, set);
    } else {
      const list = isSeq(old) ? old : inPlaceOf(old, document.createNode(isEmpty(old) ? [] : [old]));
      const meaning = (entry: unknown) => stableJson(validate(POLICIES, { [key]: [entry] }));
      const same = (item: unknown) => meaning(isNode(item) ? item.toJS(document) : item) === meaning(add ?? remove);
      if (!add) list.items = list.items.filter((item) => !same(item));
      else if (!list.items.some(same)) list.add(document.createNode(add));
      list.flow &&= list.items.length > 1;
      document.set(key, list);
    }
  }
  const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  return text.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited;
}
