import type { OutputReview } from "../app/output.ts";
import type { Json } from "../core/json.ts";

export const HOOK_EVENTS = ["pre", "post", "prompt", "session", "config"] as const;
export type HookEvent = typeof HOOK_EVENTS[number];

export type Scope = "project" | "local" | "global";
export type Environment = (name: string) => string | undefined;

/** What a payload says, under the same names for every host. The caller checks the types. */
export interface Message {
  /** The host's own name for the event. */
  event?: string;
  sessionId?: string;
  callId?: string;
  parentCallId?: string;
  /** The session's project, if the host names it. */
  project?: string;
  cwd?: string;
  tool?: string;
  input?: unknown;
  output?: unknown;
  prompt?: string;
}

/** One of a host's tools as Claude Code's. `workdir` is where the call runs, if the model may choose that. */
export type Translation = (input: Json) => { tool: string; input: Json; workdir?: string };

export interface Host {
  /** Also the name of its program. */
  name: string;
  title: string;
  /** The host's names for the events that we register for. */
  events: Record<string, HookEvent>;
  /** Tools that are not listed keep their name and arguments. */
  tools: Record<string, Translation>;
  /** The payload for a shell command, with which `doctor` tries the hook. */
  sample(command: string): Json;
  read(payload: Json, env: Environment): Message;
  /** Whether a person will see the host's own prompt. */
  canAsk?(payload: Json, env: Environment): boolean;
  /** How long we may take, for a host whose timeout is below TIMEOUT_SECONDS. */
  answerSeconds?: number;

  /** Whether a reply may carry a `systemMessage` for the person. */
  showsSystemMessage?: boolean;
  /** Without this, a PASS is silence. */
  pass?(event: HookEvent): Json;
  stopCall(kind: "ask" | "deny", reason: string): Json;
  stopPrompt(reason: string): Json;
  amendOutput(review: OutputReview, message: Message): Json | undefined;

  userFolder(home: string, env: Environment): string;
  /** Where hooks go: `global` from the per-user folder, the others from the repo root. */
  files: Partial<Record<Scope, string>>;
  wiring: SettingsWiring | PluginWiring;
  switches?: {
    files(root: string, userFolder: string): string[];
    /** The name of a setting in this file that turns our hooks off. */
    thrown(settings: Json): string | undefined | false;
  };
  /** For a host that runs a project's hooks only once the user trusts the project. `file` is in the per-user folder. */
  projectTrust?: { file: string; trusted(settings: Json): string[] };
  /** What the user must do after installing, which we cannot check. */
  manualStep?(file: string): string;
}

/** Hooks are entries in a JSON file, listed under `hooks.<event>`. */
export interface SettingsWiring {
  entry(command: string[]): Json;
  /** Top-level values without which the host ignores the file. */
  required?: Json;
  /** Anything else that is not plain JSON makes the host ignore the file, most of them silently. */
  tolerates?: "comments" | "bom";
}

/** Hooks are a program of ours. Gives the text of the main file, and of any files beside it by name. */
export interface PluginWiring {
  plugin(command: string[]): string;
  beside?: Record<string, Json>;
}

/** The timeout that we set in a host. Several run the call when it passes, so we always answer sooner. */
export const TIMEOUT_SECONDS = 30;

/** `names` maps the host's argument names to Claude Code's. The host's wins, so a decoy argument cannot hide it. */
export function as(tool: string, names: Record<string, string> = {}): Translation {
  return (given) => {
    const input = { ...given };
    for (const [theirs, ours] of Object.entries(names)) {
      if (!(theirs in given)) continue;
      input[ours] = given[theirs];
      delete input[theirs];
    }
    return { tool, input };
  };
}

export function shell(workdir: string): Translation {
  return (input) => ({ tool: "Bash", input, workdir: input[workdir] });
}

/** The payload that Claude Code introduced and three other hosts follow. */
export function readCommon(payload: Json): Message {
  return {
    event: payload.hook_event_name,
    sessionId: payload.session_id,
    callId: payload.tool_use_id,
    cwd: payload.cwd,
    tool: payload.tool_name,
    input: payload.tool_input,
    output: payload.tool_response,
    prompt: payload.prompt,
  };
}

/** For hosts that replace output with plain text. Undefined if the output may stay. */
export function replacementText({ masked, withheld, warning }: OutputReview): string | undefined {
  const text = withheld ?? (typeof masked === "string" ? masked : JSON.stringify(masked));
  return text && [warning, text].filter(Boolean).join("\n");
}

export function shellLine(command: string[]): string {
  return command.map((word) => /^[\w/.,:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}

export function powerShellLine(command: string[]): string {
  return `& ${command.map((word) => `'${word.replaceAll("'", "''")}'`).join(" ")}`;
}

/** Turns a crash or a missing executable into the one exit code that blocks. */
export function failClosedLine(command: string[]): string {
  return Deno.build.os === "windows"
    ? `${powerShellLine(command)}; if (-not $?) { [Console]::Error.WriteLine('doberman failed'); exit 2 }`
    : `${shellLine(command)} || { echo 'doberman failed' >&2; exit 2; }`;
}
