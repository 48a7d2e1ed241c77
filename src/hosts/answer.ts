import { type CallRequest, guardCall } from "../app/guard.ts";
import { reviewOutput } from "../app/output.ts";
import { withSlashes } from "../app/place.ts";
import { peekPolicy } from "../app/policy.ts";
import { guardPrompt } from "../app/turn.ts";
import type { Workspace } from "../app/workspace.ts";
import { openWorld } from "../app/world.ts";
import { DobermanError, messageOf } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { ENFORCEMENTS } from "../core/policy.ts";
import { MODES } from "../core/verdict.ts";
import { fileInfo } from "../store/files.ts";
import { claude } from "./adapters/claude.ts";
import { type Environment, type HookEvent, type Host, type Message, TIMEOUT_SECONDS } from "./host.ts";
import { eventOf, parsePayload, toToolCall } from "./message.ts";
import { registrarOf, senderOf } from "./registry.ts";

export interface HookRequest {
  payload: string;
  /** Both are recognised from the payload if left out. */
  event?: HookEvent;
  host?: string;
  /** The environment and working folder that the host gave the hook. */
  env: Environment;
  folder: string;
  /** Epoch milliseconds. */
  receivedAt: number;
  signal?: AbortSignal;
  openWorkspace(start: string): Promise<Workspace>;
}

export interface HookReply {
  stdout: string;
  stderr: string;
  code: 0 | 2;
}

/** Leaves time to record the outcome and reply before the host's timeout. */
export const ANSWER_SECONDS = TIMEOUT_SECONDS - 5;

/** A message on stderr with exit code 2 is the one refusal that every host understands. */
export function refusal(error: unknown): HookReply {
  return { stdout: "", stderr: `Doberman denied this because it could not judge it. ${messageOf(error)}\n`, code: 2 };
}

function isInProject(folder: string): boolean {
  const { root } = openWorld(folder).place;
  return [`${root}/.git`, `${root}/.doberman`].some(fileInfo);
}

/** A host that names no project starts the hook in it. The model may choose `cwd`, so that is the last resort. */
function projectOf({ project, cwd }: Message, folder: string): string {
  if (project && fileInfo(project)) return project;
  return cwd && cwd !== folder && !isInProject(folder) && isInProject(cwd) ? cwd : folder;
}

/**
 * The session's project governs, wherever the agent has gone since. But Claude Code names it in a variable, so a
 * hook that runs in another, stricter one is governed by that.
 */
async function workspaceOf(project: string, { folder, openWorkspace }: HookRequest): Promise<Workspace> {
  const named = await openWorkspace(project);
  const runsThere = `${withSlashes(folder)}/`.startsWith(`${named.place.root}/`) &&
    (folder === project || fileInfo(`${named.place.root}/.git`));
  return runsThere ? named : stricterOf(named, await openWorkspace(folder));
}

async function stricterOf(named: Workspace, here: Workspace): Promise<Workspace> {
  if (!fileInfo(here.stateDir)) return named;
  const [ours, theirs] = await Promise.all([here, named].map(async (workspace) => {
    const { mode, enforcement, role } = (await peekPolicy(workspace)).policy;
    return [MODES.indexOf(mode), ENFORCEMENTS.indexOf(enforcement), Number(role !== null)];
  }));
  return ours.every((level, n) => level >= theirs[n]) && ours.some((level, n) => level > theirs[n]) ? here : named;
}

async function objectionToPrompt(
  host: Host,
  { prompt }: Message,
  workspace: Workspace,
  session: Pick<CallRequest, "entrance" | "signal" | "sessionId" | "deadline">,
): Promise<Json | undefined> {
  if (typeof prompt !== "string") throw new DobermanError("The hook's input does not hold a prompt.");
  const turn = await guardPrompt(workspace, { ...session, prompt });
  return turn.allowed ? undefined : host.stopPrompt(turn.message);
}

async function amendmentOfOutput(
  host: Host,
  message: Message,
  workspace: Workspace,
  request: CallRequest,
): Promise<Json | undefined> {
  const review = await reviewOutput(workspace, request, message.output);
  return (review.masked ?? review.withheld ?? review.warning) === undefined
    ? undefined
    : host.amendOutput(review, message);
}

async function replyTo(host: Host, payload: Json, request: HookRequest, warnings: string[]): Promise<Json | undefined> {
  const message = host.read(payload, request.env);
  const event = request.event ?? eventOf(host, message);
  const pass = host.pass?.(event ?? "session");
  if (!event) return pass;
  const project = projectOf(message, request.folder);
  const workspace = await (host === claude ? workspaceOf(project, request) : request.openWorkspace(project));
  const session = {
    entrance: host.name,
    signal: request.signal,
    sessionId: typeof message.sessionId === "string" ? message.sessionId : undefined,
    deadline: request.receivedAt + (host.answerSeconds ?? ANSWER_SECONDS) * 1000,
  };
  if (event === "session" || event === "config") {
    if (host !== claude) return pass;
    const { reviewSettings } = await import("./config-change.ts");
    return reviewSettings(workspace, project, event, payload);
  }
  if (event === "prompt") return await objectionToPrompt(host, message, workspace, session) ?? pass;

  const registrar = registrarOf(host, request.host);
  const callRequest = {
    ...session,
    call: toToolCall(host, message, project),
    callId: typeof message.callId === "string" ? message.callId : undefined,
    parentCallId: message.parentCallId,
    route: registrar.name,
    env: request.env,
    hostCanAsk: host.canAsk?.(payload, request.env) ?? false,
  };
  if (event === "pre") {
    const outcome = await guardCall(workspace, callRequest);
    warnings.push(...outcome.warnings);
    return outcome.kind === "pass" ? pass : host.stopCall(outcome.kind, outcome.message);
  }
  return await amendmentOfOutput(host, message, workspace, callRequest) ?? pass;
}

/** One hook call, from payload to reply. It never throws, and touches no stream of the process. */
export async function answerHook(request: HookRequest): Promise<HookReply> {
  try {
    const payload = parsePayload(request.payload);
    const host = senderOf(payload, request.host);
    const warnings: string[] = [];
    let reply = await replyTo(host, payload, request, warnings);
    const stderr = warnings.map((warning) => `Doberman: ${warning}\n`).join("");
    if (stderr && host.showsSystemMessage) reply = { ...reply, systemMessage: stderr.trim() };
    return { stdout: reply ? `${JSON.stringify(reply)}\n` : "", stderr, code: 0 };
  } catch (error) {
    return refusal(error);
  }
}
