import { setTimeout as sleep } from "node:timers/promises";
import { configDir, homeDir } from "../../app/place.ts";
import { selfCommand } from "../../app/self.ts";
import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { openWorld } from "../../app/world.ts";
import { DobermanError, messageOf, UsageError } from "../../core/errors.ts";
import { greet, type Judge, resident } from "../../dash/resident.ts";
import { serve } from "../../dash/server.ts";
import { claude } from "../../hosts/adapters/claude.ts";
import { answerHook, refusal } from "../../hosts/answer.ts";
import { parsePayload } from "../../hosts/message.ts";
import { senderOf } from "../../hosts/registry.ts";
import { requireFailClosed } from "../../hosts/resident.ts";
import { fileInfo } from "../../store/files.ts";
import { userKey } from "../../store/key.ts";
import type { Handler } from "../command.ts";
import { countOption } from "../options.ts";
import { portOf } from "../port.ts";

const IDLE_SECONDS = 4 * 3600;
const START_MS = 5000;

/** One server judges for every project, so no project's variables may reach it. Windows finds git only by PATH. */
const SERVER_VARIABLES = Deno.build.os === "windows"
  ? ["USERPROFILE", "LOCALAPPDATA", "SystemRoot", "PATH"]
  : ["HOME", "XDG_CONFIG_HOME"];

function judge(): Judge {
  const workspaces = new Map<string, Workspace>();
  const denial = (reason: string) => JSON.stringify(claude.stopCall("deny", reason.trim()));

  async function keptWorkspace(start: string): Promise<Workspace> {
    const root = workspaces.has(start) && fileInfo(`${start}/.git`) ? start : openWorld(start).place.root;
    if (!workspaces.has(root)) workspaces.set(root, await openWorkspace(start));
    return workspaces.get(root)!;
  }

  return {
    refuse: (error) => denial(refusal(error).stderr),
    async answer(payload, sessions, signal) {
      const receivedAt = Date.now();
      const session = sessions.get(parsePayload(payload).session_id);
      if (!session) throw new DobermanError("The resident server was restarted. Ask the user to send a new prompt.");
      const given = { payload, signal, receivedAt, folder: session.folder, env: (name: string) => session.env[name] };
      const reply = await answerHook({ ...given, event: "pre", host: claude.name, openWorkspace: keptWorkspace });
      return reply.code === 0 ? reply.stdout || "{}" : denial(reply.stderr);
    },
  };
}

export const serveResident: Handler = async ({ operands, options }) => {
  const port = portOf(operands[0]);
  const idleMs = (countOption(options, "idle", 1) ?? IDLE_SECONDS) * 1000;
  const server = serve(port, await resident(userKey(configDir()), port, idleMs, judge()));
  if (!server) throw new DobermanError(`Port ${port} is in use.`);
  await server.finished;
};

function spawnServer(port: number): void {
  const [program, ...args] = [...selfCommand(), "resident", "serve", `${port}`];
  const env = Object.fromEntries(SERVER_VARIABLES.map((name) => [name, Deno.env.get(name) ?? ""]));
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program, { args, env, clearEnv: true, cwd: homeDir(), ...streams }).spawn().unref();
}

async function joinServer(port: number): Promise<void> {
  const payload = parsePayload(await new Response(Deno.stdin.readable).text());
  // Other hosts read Claude Code's settings too.
  if (senderOf(payload) !== claude) return;
  const session = { id: String(payload.session_id), env: Deno.env.toObject(), folder: Deno.cwd() };
  const version = /^claude-code_(\d+)-(\d+)-(\d+)/.exec(session.env.AI_AGENT);
  if (version) requireFailClosed(version.slice(1).join("."));

  const key = userKey(configDir());
  let holder = await greet(key, port, session);
  if (holder === "nobody") spawnServer(port);
  for (const giveUp = performance.now() + START_MS; holder === "nobody" && performance.now() < giveUp;) {
    await sleep(15);
    holder = await greet(key, port, session);
  }
  if (holder === "ours") return;
  throw new DobermanError(
    `Doberman's resident server cannot have port ${port}, and whatever holds it must not judge calls. ` +
      "Run `doberman install-hooks --resident` again to move to another port, then restart Claude Code.",
  );
}

/** A hook. Every failure exits with 2, which keeps the prompt, and so any call, from going ahead. */
export const startResident: Handler = ({ operands }) =>
  joinServer(portOf(operands[0])).catch((error) => Promise.reject(new UsageError(messageOf(error))));
