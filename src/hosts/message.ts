import { withSlashes } from "../app/place.ts";
import type { ToolCall } from "../core/action.ts";
import { DobermanError } from "../core/errors.ts";
import { isRecord, type Json } from "../core/json.ts";
import { isAbsolute, resolve } from "../core/posix.ts";
import { claude } from "./adapters/claude.ts";
import type { HookEvent, Host, Message } from "./host.ts";

export function parsePayload(text: string): Json {
  let payload: unknown;
  try {
    payload = JSON.parse(text);
  } catch {
    // The parser's own message would quote the payload.
    const fault = text.trim() ? "not valid JSON" : "empty";
    throw new DobermanError(`The hook's input is ${fault}. For the other commands, run \`doberman --help\`.`);
  }
  if (!isRecord(payload)) throw new DobermanError("The hook's input is not a JSON object.");
  return payload;
}

/** Doberman has no say in these, and a refusal would deny a permission or keep the agent from stopping. */
const OTHER_EVENTS = /^(session(Start|End)|permissionRequest|notification|preCompact|(subagent)?stop)$/i;

/** Undefined for an event that is none of our business. */
export function eventOf(host: Host, { event, tool, output, prompt }: Message): HookEvent | undefined {
  if (!event) return prompt !== undefined && !tool ? "prompt" : output !== undefined ? "post" : "pre";
  const events = [host.events, claude.events].find((events) => Object.hasOwn(events, event));
  if (events || OTHER_EVENTS.test(event)) return events?.[event];
  throw new DobermanError("The hook's input names no event that Doberman handles.");
}

/** The call in Claude Code's tool names. `folder` stands in where the host gives no working folder. */
export function toToolCall(
  host: Host,
  { tool, input, cwd }: Pick<Message, "tool" | "input" | "cwd">,
  folder: string,
): ToolCall {
  if (typeof tool !== "string" || !tool || !isRecord(input)) {
    throw new DobermanError("The hook's input does not hold a tool's name and arguments.");
  }
  if (typeof (cwd ?? "") !== "string") throw new DobermanError("The hook's working folder is not text.");
  const call = Object.hasOwn(host.tools, tool) ? host.tools[tool](input) : { tool, input, workdir: "" };

  const start = resolve(withSlashes(folder), withSlashes(cwd ?? ""));
  // Not resolved: `link/..` must reach canonicalize as it was written.
  const workdir = withSlashes(call.workdir ?? "");
  return {
    tool: call.tool,
    input: call.input,
    cwd: !workdir ? start : isAbsolute(withSlashes(workdir)) ? workdir : `${start}/${workdir}`,
  };
}
