import type { ToolCall } from "../core/action.ts";
import { isRecord, type Json } from "../core/json.ts";
import { MAX_PAYLOAD_BYTES } from "../core/limits.ts";
import { claude } from "./adapters/claude.ts";
import { codex } from "./adapters/codex.ts";
import { shellLine } from "./host.ts";
import { toToolCall } from "./message.ts";

export interface PastCall {
  id: unknown;
  call: ToolCall;
  /** The folder that the session started in. */
  project: string;
}

const LONG_LINE = 2 ** 20;
const CALL = /"type": ?"(tool_use|function_call|custom_tool_call|local_shell_call)"/;

/**
 * Memory stays bounded: a long entry that does not start a call, such as an image, is passed over, and any other line
 * is cut short at the payload limit, and so reads as damaged.
 */
function* lines(path: string): Generator<string> {
  const file = Deno.openSync(path);
  try {
    const decoder = new TextDecoder();
    const chunk = new Uint8Array(1 << 15);
    let pending = "", passOver = false;
    for (let size; (size = file.readSync(chunk)) !== null;) {
      const [first, ...rest] = decoder.decode(chunk.subarray(0, size), { stream: true }).split("\n");
      const wasShort = pending.length <= LONG_LINE;
      if (!passOver && pending.length <= MAX_PAYLOAD_BYTES) pending += first;
      if (wasShort && pending.length > LONG_LINE) passOver = pending.startsWith("{") && !CALL.test(pending);
      for (const next of rest) {
        if (!passOver) yield pending;
        [pending, passOver] = [next, false];
      }
    }
    if (!passOver) yield pending;
  } finally {
    file.close();
  }
}

function claudeCalls({ message }: Json, cwd: string): Omit<PastCall, "project">[] {
  const blocks = isRecord(message) && Array.isArray(message.content) ? message.content : [];
  return blocks.filter((block) => block?.type === "tool_use")
    .map(({ id, name, input }) => ({ id, call: toToolCall(claude, { tool: name, input, cwd }, cwd) }));
}

/** A rollout holds the model's own tool names, which Codex renames before it calls a hook. */
function codexCalls(item: Json, cwd: string): Omit<PastCall, "project">[] {
  if (!["function_call", "custom_tool_call", "local_shell_call"].includes(item.type as string)) return [];
  const input = typeof item.arguments === "string"
    ? JSON.parse(item.arguments || "{}")
    : item.action ?? { command: item.input };
  const call = (tool: string, input: Json, workdir?: string) => [
    { id: item.call_id, call: toToolCall(codex, { tool, input, cwd: workdir }, cwd) },
  ];
  const name = `${item.name ?? "shell"}`;
  // Code mode: the calls are inside a JavaScript program.
  if (name === "exec") return [];
  if (!/^(shell|shell_command|exec_command|container\.exec)$/.test(name)) {
    return call(item.namespace ? `${item.namespace}__${name}`.replace(/_{3,}/, "__") : name, input);
  }
  const command = input.cmd ?? input.command;
  const workdir = input.workdir ?? input.working_directory ?? undefined;
  if (!Array.isArray(command)) return call("Bash", { command }, workdir);
  if (command[0] === "apply_patch") return call("apply_patch", { command: command[1] }, workdir);
  return call("Bash", {
    command: /^-l?c$/.test(command[1]) && /sh$/.test(command[0]) ? command[2] : shellLine(command),
  }, workdir);
}

/** The tool calls of a Claude Code or Codex transcript, streamed. `folder` stands in where it names none. */
export function* readTranscript(path: string, folder: string): Generator<PastCall | "damaged"> {
  let project: string | undefined, cwd = folder;
  for (const line of lines(path)) {
    if (line.trim() === "") continue;
    try {
      const entry = JSON.parse(line);
      const item = entry.payload ?? entry;
      if (typeof item.cwd === "string" && entry.type !== "event_msg") {
        cwd = item.cwd;
        project ??= cwd;
      }
      for (const past of [...claudeCalls(entry, cwd), ...codexCalls(item, cwd)]) {
        yield { ...past, project: project ?? folder };
      }
    } catch {
      yield "damaged";
    }
  }
}
