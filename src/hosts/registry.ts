import { UsageError } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { claude } from "./adapters/claude.ts";
import { codex } from "./adapters/codex.ts";
import { copilot, copilotAsClaude } from "./adapters/copilot.ts";
import { cursor } from "./adapters/cursor.ts";
import { gemini, GEMINI_EVENTS } from "./adapters/gemini.ts";
import { openclaw } from "./adapters/openclaw.ts";
import { opencode, OPENCODE_EVENTS } from "./adapters/opencode.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex, gemini, cursor, copilot, opencode, openclaw];

export function hostNamed(name: string): Host {
  const host = HOSTS.find((host) => host.name === name);
  if (!host) throw new UsageError(`No such host. Choose from ${HOSTS.map((host) => host.name).join(", ")}.`);
  return host;
}

/** The most particular payloads come first. */
function* possibleSenders(payload: Json): Generator<Host> {
  const has = (key: string) => key in payload;
  if (has("toolName") && has("params")) yield openclaw;
  if (Object.hasOwn(OPENCODE_EVENTS, payload.hook)) yield opencode;
  if (has("cursor_version") || has("workspace_roots")) yield cursor;
  if (Object.hasOwn(GEMINI_EVENTS, payload.hook_event_name)) yield gemini;
  if (has("turn_id")) yield codex;
  if (has("sessionId") || has("toolName")) yield copilot;
  if (has("timestamp") && !has("transcript_path") && /^[A-Z]/.test(payload.hook_event_name)) yield copilotAsClaude;
  yield claude;
}

/** Other hosts run Claude Code's hooks too, so its name on the command line proves nothing. */
export function senderOf(payload: Json, named = claude.name): Host {
  return [...possibleSenders(payload)].find(({ name }) => named === claude.name || name === named) ?? hostNamed(named);
}

/** The host whose settings ran the hook. */
export function registrarOf(sender: Host, named?: string): Host {
  // The usual case comes first, as naming another host loads its adapter.
  if (sender === claude) return claude;
  return sender === copilotAsClaude || (sender === cursor && named !== cursor.name) ? claude : sender;
}
