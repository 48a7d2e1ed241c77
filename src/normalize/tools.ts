import type { ToolCall } from "../core/action.ts";
import { DobermanError } from "../core/errors.ts";
import { literal, type Value } from "../shell/value.ts";
import { destinationOf, fileOf, IMPLIED } from "./destination.ts";
import { recordPatch } from "./patch.ts";
import type { Recorder } from "./recorder.ts";

type Tool = (call: ToolCall, out: Recorder) => void;

export function required({ input }: ToolCall, ...keys: string[]): string {
  const value = keys.map((key) => input[key]).find((value) => value !== undefined);
  if (typeof value !== "string") throw new DobermanError(`The call has no text in its "${keys[0]}" argument.`);
  if (value.includes("\0")) throw new DobermanError(`The call's "${keys[0]}" argument holds a NUL byte.`);
  return value;
}

/** Every string in a value, however deep, with the key that it stands under. */
export function stringsIn(input: unknown): [key: string, text: string][] {
  const strings: [string, string][] = [];
  const pending: [string, unknown][] = [["", input]];
  for (const [key, value] of pending) {
    if (typeof value === "string") strings.push([key, value]);
    else if (Array.isArray(value)) { for (const item of value) pending.push([key, item]); }
    else if (value && typeof value === "object") { for (const entry of Object.entries(value)) pending.push(entry); }
  }
  return strings;
}

const pathOf = (call: ToolCall): Value => literal(required(call, "file_path", "notebook_path", "path"));
const textsOf = (value: unknown) => stringsIn(value).map(([, text]) => text);

const write: Tool = (call, out) => {
  out.write(pathOf(call), call);
  for (const [key, text] of stringsIn(call.input)) if (key !== "old_string") out.texts.push(text);
};

const ignore: Tool = () => {};

/** Claude Code's own tools, other than those that run code. */
export const TOOLS: Readonly<Record<string, Tool>> = {
  Read: (call, out) => void out.read(pathOf(call), call),
  Write: write,
  Edit: write,
  MultiEdit: write,
  NotebookEdit: write,
  Delete: (call, out) => out.delete(pathOf(call), call, { recursive: true }),
  ApplyPatch(call, out) {
    const patch = required(call, "patch");
    recordPatch(patch, call, out);
    out.texts.push(patch.replace(/^[- ].*\n/gm, ""));
  },
  Grep(call, out) {
    const { path, glob } = call.input;
    for (const folder of path ? textsOf(path) : ["."]) {
      out.read(literal(folder), call);
      if (typeof glob === "string") out.read({ ...literal(`${folder}/**/${glob}`), glob: true }, call);
    }
  },
  WebFetch(call, out) {
    for (const url of new Set([required(call, "url"), ...textsOf(call.input.urls)])) {
      if (/^file:/i.test(url)) out.read(fileOf(url), call);
      else out.send({ channel: "http", destination: destinationOf(url) }, literal(url));
      out.texts.push(url);
    }
  },
  WebSearch(call, out) {
    out.texts.push(...textsOf(call.input.query));
    out.send({ channel: "service", destination: IMPLIED }, ...out.texts.map(literal));
  },
  Glob: ignore,
  LS: ignore,
  Agent: ignore,
  Task: ignore,
  TodoWrite: ignore,
  ExitPlanMode: ignore,
  AskUserQuestion: ignore,
  SendMessage: ignore,
};
