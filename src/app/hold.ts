/** A tool call that needs a person: what they are asked, and what their answer does. */
import { isMemorable } from "../auth/tiers.ts";
import type { Subject } from "../auth/wording.ts";
import type { ActionType, SecurityObject, ToolCall } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import type { Judgement } from "../engine/decide.ts";
import { noteReply } from "../store/calls.ts";
import { fileInfo } from "../store/files.ts";
import { acceptOffer, askPerson, type Question, type Reply, replyWithoutState } from "./challenge.ts";
import type { CallRequest, Outcome } from "./guard.ts";
import { rememberCall } from "./recall.ts";
import { type Entry, essenceOf, isPlainCommand } from "./record.ts";
import type { Workspace } from "./workspace.ts";

interface Held {
  judgement: Judgement;
  /** The call's log row, or why it has none. */
  entry: Entry | { failure: unknown };
  judgeAgain(): Promise<Judgement>;
  warn(error: unknown): void;
}

const WISHES: Partial<Record<ActionType, string>> = {
  file_read: "read a file",
  file_write: "change a file",
  file_delete: "delete a file",
  network_request: "use the network",
};

function subjectOf(call: ToolCall, action: SecurityObject, root: string): Subject {
  const where = call.cwd === root ? "" : ` in ${JSON.stringify(call.cwd)}`;
  if (isPlainCommand(call)) {
    return { headline: `Your agent wants to run a command${where}`, detail: String(call.input.command) };
  }
  const wish = (call.tool.startsWith("mcp__") ? undefined : WISHES[action.actionType]) ?? "use a tool";
  // Short arguments first, so that a long one cannot push a path out of sight.
  const fields = Object.entries(call.input)
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .sort((a, b) => Number(a.length > 200) - Number(b.length > 200));
  return {
    headline: `Your agent wants to ${wish}${where} (${JSON.stringify(call.tool).slice(1, -1)})`,
    detail: fields.join("\n"),
  };
}

/** What an approval is for. It covers what the call would touch, so a script or a folder that changes asks again. */
function identityOf({ call }: CallRequest, { action, decision }: Judgement): string {
  const paths = effectsOf(action.effects, "read", "write", "delete").map(({ kind, target }) => [kind, target.absolute]);
  const losses = effectsOf(action.effects, "delete").map(({ loss }) => [loss?.files, loss?.edited]);
  const hosts = effectsOf(action.effects, "send").map(({ destination }) => destination.host);
  const rules = decision.rules.toSorted();
  return JSON.stringify([action.actionType, call.tool, essenceOf(call), call.cwd, paths, losses, hosts, rules]);
}

function questionOf({ place }: Workspace, request: CallRequest, judgement: Judgement): Omit<Question, "decisionId"> {
  const { action, decision, context: { policy, session } } = judgement;
  return {
    ...request,
    ...subjectOf(request.call, action, place.root),
    identity: identityOf(request, judgement),
    result: decision,
    policy,
    memorable: !session.tainted && isMemorable(action, decision) && fileInfo(`${place.root}/.git`) !== undefined,
    hostCanAsk: request.hostCanAsk || request.confirmed,
    partOfCall: request.parentCallId !== undefined,
  };
}

/** `text` is the prompt for an "ask", and how to go on for a "deny". */
function rulingOf({ approved, note, ask }: Reply, { confirmed }: CallRequest): { kind: Outcome["kind"]; text: string } {
  if (approved || (ask && confirmed)) return { kind: "pass", text: "" };
  return ask ? { kind: "ask", text: ask.prompt } : { kind: "deny", text: note };
}

export async function holdCall(
  workspace: Workspace,
  request: CallRequest,
  { judgement, entry, judgeAgain, warn }: Held,
) {
  const question = questionOf(workspace, request, judgement);
  if ("failure" in entry) return rulingOf(replyWithoutState(question, entry.failure), request);
  const { decisionId, twin } = entry;
  let reply = await askPerson(workspace, { ...question, decisionId });
  if (reply.approved && reply.waited) {
    // The person took their time, and the yes is only good for what they were shown.
    const again = await judgeAgain();
    const same = again.decision.enforced === "AUTH" && identityOf(request, again) === question.identity;
    if (!same && again.decision.enforced !== "PASS") {
      reply = { approved: false, note: "What it would do changed while it waited. Retry it to ask again." };
    }
  }
  const ruling = rulingOf(reply, request);
  const offer = reply.ask?.offer;
  try {
    if (offer && request.confirmed) await acceptOffer(workspace, decisionId, offer);
    workspace.db.transaction(() => {
      noteReply(workspace.db, decisionId, offer);
      if (!twin) rememberCall(workspace, judgement, { sessionId: request.sessionId, outcome: ruling.kind });
    });
  } catch (error) {
    warn(error);
  }
  return ruling;
}
