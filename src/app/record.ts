import type { ToolCall } from "../core/action.ts";
import type { Judgement } from "../engine/decide.ts";
import { provenanceOf } from "../normalize/algebra.ts";
import { type Arrival, joinTwin, noteArrival, questionedCalls } from "../store/calls.ts";
import { appendDecision, type LogDetails, readDecision } from "../store/log.ts";
import { actionClass } from "../store/path-class.ts";
import type { Database } from "../store/sqlite.ts";
import { sweepExpired } from "./challenge.ts";
import type { CallRequest } from "./guard.ts";
import { sessionKey } from "./marks.ts";
import { entityOf, rememberCall } from "./recall.ts";
import type { Workspace } from "./workspace.ts";

export interface Entry {
  decisionId: number;
  /** The row was written for an earlier arrival of the same call. */
  twin: boolean;
}

const SWEEP_EVERY = 256;
const MAX_ID_LENGTH = 128;

export function idsOf({ sessionId, callId = "" }: CallRequest): Pick<Arrival, "session" | "callId"> {
  return { session: sessionKey(sessionId), callId: callId.slice(0, MAX_ID_LENGTH) };
}

export const isPlainCommand = (call: ToolCall) => call.tool === "Bash" && typeof call.input.command === "string";

/** The arguments that make a call what it is. An agent rewords a command's description on every try. */
export function essenceOf(call: ToolCall): unknown {
  return isPlainCommand(call)
    ? call.input.command
    : Object.keys(call.input).sort().map((name) => [name, call.input[name]]);
}

/** The same before and after the call, so it leaves out the working folder, which the call may change. */
export async function printOf(workspace: Workspace, { call }: CallRequest): Promise<string> {
  return (await workspace.fingerprint(`call ${JSON.stringify([call.tool, essenceOf(call)])}`)).slice(0, 32);
}

/** The row of the question that a confirmed call answers. */
function questionRow(db: Database, { session, callId, print }: Arrival): number | undefined {
  return questionedCalls(db, session, callId)
    .find((call) => call.print === print && call.offer && readDecision(db, call.decision_id)?.auth_result === null)
    ?.decision_id;
}

/** Writes the call's log row, once however often the call arrives. `warn` hears of a key that cannot be used. */
export async function recordCall(
  workspace: Workspace,
  request: CallRequest,
  judgement: Judgement,
  details: Partial<LogDetails>,
  warn: (error: unknown) => void,
): Promise<Entry> {
  const { action, decision, context: { policy, session } } = judgement;
  const { entrance, sessionId, parentCallId, route: way = entrance } = request;
  const [print, pathClass] = await Promise.all([
    printOf(workspace, request),
    actionClass(action, workspace.fingerprint),
  ]).catch((error) => (warn(error), []));
  const arrival = { ...idsOf(request), route: parentCallId ? `${way}-part` : way, print: print ?? action.id };
  const { db } = workspace;
  function write(): Entry {
    const asked = request.confirmed && decision.enforced === "AUTH" ? questionRow(db, arrival) : undefined;
    if (asked) return { decisionId: asked, twin: false };
    const sibling = joinTwin(db, arrival, decision, request);
    if (sibling) return { decisionId: sibling, twin: true };
    const decisionId = appendDecision(db, decision, {
      action_id: action.id,
      entrance,
      session_id: arrival.session || null,
      entity_id: entityOf(policy),
      agent_role: policy.role?.name,
      action_type: action.actionType,
      target_path_class: pathClass,
      source_context: provenanceOf(session),
      enforced_verdict: decision.enforced,
      decided_layer: decision.subjective ? "combined" : "objective",
      ...details,
    });
    noteArrival(db, arrival, decisionId, decision.enforced === "AUTH");
    if (decision.enforced !== "AUTH") {
      rememberCall(workspace, judgement, { sessionId, outcome: decision.enforced === "PASS" ? "pass" : "deny" });
    }
    return { decisionId, twin: false };
  }
  const entry = db.transaction(write);
  if (entry.decisionId % SWEEP_EVERY === 0) {
    await sweepExpired(workspace).catch(warn);
  }
  return entry;
}
