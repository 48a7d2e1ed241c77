import { keepPermissions } from "../app/permissions.ts";
import { writeAll } from "../app/streams.ts";
import { openWorkspace } from "../app/workspace.ts";
import { DobermanError, UsageError } from "../core/errors.ts";
import { MAX_PAYLOAD_BYTES } from "../core/limits.ts";
import { ANSWER_SECONDS, answerHook, type HookReply, refusal } from "./answer.ts";
import { HOOK_EVENTS, type HookEvent } from "./host.ts";

/** The spellings of the Python project of the same name. */
const ALIASES = new Map([
  ["codex-pre", ["pre", "--host", "codex"]],
  ["cursor", ["--host", "cursor"]],
  ["openclaw", ["--host", "openclaw"]],
]);

async function readInput(): Promise<string> {
  // Pages that are never filled cost nothing.
  const bytes = new Uint8Array(MAX_PAYLOAD_BYTES + 1);
  for (let length = 0; length < bytes.length;) {
    const count = await Deno.stdin.read(bytes.subarray(length));
    if (count === null) return new TextDecoder().decode(bytes.subarray(0, length));
    length += count;
  }
  throw new DobermanError(`The hook's input is over the limit of ${MAX_PAYLOAD_BYTES / 2 ** 20} MB.`);
}

function finish({ stdout, stderr, code }: HookReply): never {
  writeAll(Deno.stderr, stderr);
  writeAll(Deno.stdout, stdout);
  Deno.exit(code);
}

async function readArguments(args: string[]): Promise<{ event?: HookEvent; host?: string; folder: string }> {
  const [{ parseArgs }, { resolve }] = await Promise.all([import("node:util"), import("node:path")]);
  const options = { host: { type: "string" }, path: { type: "string", short: "p" } } as const;
  const { values, positionals } = parseArgs({
    args: [...ALIASES.get(args[0]) ?? args.slice(0, 1), ...args.slice(1)],
    options,
    strict: false,
  });
  const event = HOOK_EVENTS.find((event) => event === positionals[0]);
  const misspelt = Object.entries(values).some(([name, value]) => !(name in options) || value === true);
  if (misspelt || positionals.length > (event ? 1 : 0)) {
    throw new UsageError(`Usage: doberman hook [${HOOK_EVENTS.join("|")}] [--host NAME]`);
  }
  const { host, path = "." } = values as Record<string, string | undefined>;
  return { event, host, folder: resolve(path) };
}

async function answer(args: string[]): Promise<HookReply> {
  const receivedAt = Date.now();
  // Git is run to see what a command would lose.
  keepPermissions(["write", "ffi", "run"]);
  // What the installers write needs no parser, which would take half a millisecond to load.
  const event = HOOK_EVENTS.find((event) => event === args[0]);
  const isUsual = args.length === 0 || (event && (args.length === 1 || (args.length === 3 && args[1] === "--host")));
  const given = isUsual ? { event, host: args[2], folder: Deno.cwd() } : await readArguments(args);
  return answerHook({ ...given, payload: await readInput(), env: Deno.env.get, receivedAt, openWorkspace });
}

/** Answers the host on the standard streams, and exits. `args` are the words after `hook`. */
export async function runHook(args: string[]): Promise<never> {
  // Not `setTimeout`, which current Deno takes 3 ms to load.
  AbortSignal.timeout((ANSWER_SECONDS + 2) * 1000).onabort = () => finish(refusal("It ran out of time."));
  return finish(await answer(args).catch(refusal));
}
