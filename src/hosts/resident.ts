/** Claude Code's side of the resident hook: its settings entries, and the versions that can be trusted with them. */
import { selfCommand } from "../app/self.ts";
import { DobermanError } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { type HookEvent, TIMEOUT_SECONDS } from "./host.ts";

export interface Resident {
  port: number;
  token: string;
}

/** Earlier versions ignore `onFailure`, and run the call when the server is down. */
const LEAST_VERSION = "2.1.315";

const HOOK_URL = /^http:\/\/127\.0\.0\.1:(\d+)\/doberman\/pre$/;

export function requireFailClosed(version: string): void {
  if (version.localeCompare(LEAST_VERSION, "en", { numeric: true }) >= 0) return;
  throw new DobermanError(
    `Claude Code ${version} would run calls unguarded while the resident server is down. ` +
      `Update it to ${LEAST_VERSION} or later, or run \`doberman install-hooks\` without --resident.`,
  );
}

/** Undefined for any other hook. */
export function residentOf(hook: Json): Resident | undefined {
  const port = HOOK_URL.exec(hook.url)?.[1];
  return port ? { port: Number(port), token: String(hook.headers?.Authorization).replace("Bearer ", "") } : undefined;
}

/**
 * `entry` makes the ordinary entry for a command. Only the pre-tool hook moves to the server: with that down, a
 * post-tool hook would let output through unread. Each prompt first makes sure that the server is up, and is ours.
 */
export function residentEntry(
  { port, token }: Resident,
  event: HookEvent,
  usual: Json,
  entry: (command: string[]) => Json,
): Json {
  if (event === "pre") {
    const [url, headers] = [`http://127.0.0.1:${port}/doberman/pre`, { Authorization: `Bearer ${token}` }];
    return { hooks: [{ type: "http", url, headers, timeout: TIMEOUT_SECONDS, onFailure: "block" }] };
  }
  if (event !== "session" && event !== "prompt") return usual;
  return { hooks: [...usual.hooks, ...entry([...selfCommand(), "resident", "start", `${port}`]).hooks] };
}
