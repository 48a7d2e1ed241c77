import { UsageError } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { claude } from "./adapters/claude.ts";
import { codex } from "./adapters/codex.ts";
import { copilot, copilotAsClaude } from "./adapters/copilot.ts";
import { cursor } from "./adapters/cursor.ts";
import { gemini } from "./adapters/gemini.ts";
import { openclaw } from "./adapters/openclaw.ts";
import { opencode } from "./adapters/opencode.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex, gemini, cursor, copilot, opencode, openclaw];

export function hostNamed(name: string): Host {
  const host = HOSTS.find((host) => host.name === name);
  if (!host) throw new UsageError(`No such host. Choose from ${HOSTS.map((host) => host.name).join(", ")}.`);
  return host;
}

/** The most particular payloads come first. */
const SENDERS = [openclaw, opencode, cursor, gemini, codex, copilot, copilotAsClaude, claude];

/** Other hosts run Claude Code's hooks too, so its name on the command line proves nothing. */
export function senderOf(payload: Json, named = claude.name): Host {
  const senders = SENDERS.filter(({ name }) => named === claude.name || name === named);
  return senders.find((host) => host.recognises(payload)) ?? hostNamed(named);
}

/** The host whose settings ran the hook. */
export function registrarOf(sender: Host, named?: string): Host {
  return sender === copilotAsClaude || (sender === cursor && named !== cursor.name) ? claude : sender;
}
