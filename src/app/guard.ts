import type { SecurityObject, ToolCall } from "../core/action.ts";
import type { Decision, GuardrailResult } from "../core/result.ts";
import { decide } from "../engine/decide.ts";
import { defaultPolicy } from "../policy/defaults.ts";
import { appendDecision } from "../store/log.ts";
import type { Workspace } from "./workspace.ts";
import { openWorld } from "./world.ts";

export interface CallRequest {
  call: ToolCall;
  /** The host's name, or "proxy". */
  entrance: string;
  sessionId?: string;
  /** The host's id for this call. A genuine repeat must have a new one. */
  callId?: string;
  /** The id of the shell call that this one is the host's second view of. */
  parentCallId?: string;
  hostCanAsk: boolean;
  /** Epoch milliseconds. */
  deadline: number;
  signal?: AbortSignal;
  /** The entrance's own objections. */
  results?: readonly GuardrailResult[];
  /** The person said yes to this exact call at the entrance's own prompt. */
  confirmed?: boolean;
}

export interface Outcome {
  kind: "pass" | "ask" | "deny";
  /** For the person on "ask", for the agent on "deny". */
  message: string;
  /** For the person, whatever the kind: a policy file that is not in force, a log that cannot be written. */
  warnings: string[];
  decision: Decision;
  action: SecurityObject;
}

export async function guardCall(workspace: Workspace, request: CallRequest): Promise<Outcome> {
  const { action, decision } = await decide(request.call, {
    world: openWorld(workspace.place.root),
    policy: defaultPolicy(),
    now: Date.now(),
    recall: () => Promise.resolve({ results: request.results }),
  });
  appendDecision(workspace.db, decision, { action_type: action.actionType, session_id: request.sessionId });
  const kind = decision.enforced === "PASS" || (decision.enforced === "AUTH" && request.confirmed)
    ? "pass"
    : decision.enforced === "AUTH" && request.hostCanAsk
    ? "ask"
    : "deny";
  return { kind, message: decision.explanation, warnings: [], decision, action };
}

export function noteCallRan(_workspace: Workspace, _request: CallRequest): Promise<{ approved: boolean }> {
  return Promise.resolve({ approved: false });
}
