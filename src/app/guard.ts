import { elevatedPaths } from "../auth/standing.ts";
import { isMemorable } from "../auth/tiers.ts";
import { essenceOf, stopText, subjectOf } from "../auth/wording.ts";
import type { SecurityObject, ToolCall } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import { messageOf } from "../core/errors.ts";
import { lazy, withLazyModules } from "../core/lazy.ts";
import type { Decision, GuardrailResult } from "../core/result.ts";
import { decide, type Judgement } from "../engine/decide.ts";
import { defaultPolicy } from "../policy/defaults.ts";
import { noteReply, questionedCalls } from "../store/calls.ts";
import { fileInfo } from "../store/files.ts";
import { type LogDetails, readDecision } from "../store/log.ts";
import type { Question, Reply } from "./challenge.ts";
import { policyInForce } from "./policy.ts";
import { recallSession, rememberCall } from "./recall.ts";
import { type Entry, idsOf, printOf, recordCall } from "./record.ts";
import type { Workspace } from "./workspace.ts";
import { openWorld } from "./world.ts";

export interface CallRequest {
  call: ToolCall;
  /** The host's name, or "proxy". */
  entrance: string;
  sessionId?: string;
  /** The host's id for this call. */
  callId?: string;
  /** The host whose settings ran the hook, if not `entrance`, and how many of its files do so. Counting may be `lazy`. */
  route?: string;
  registrations?(): number;
  /** The id of the shell call that this one is the host's second view of. */
  parentCallId?: string;
  hostCanAsk: boolean;
  /** Epoch milliseconds. */
  deadline: number;
  signal?: AbortSignal;
  /** The agent's variables, where they are not this process's. */
  env?: (name: string) => string | undefined;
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

const challenges = lazy(() => import("./challenge.ts"));

const LOST_KEY = "was missing, so a new key was made. Earlier approvals and elevations are void unless you restore it.";

interface Judged extends Judgement {
  warnings: string[];
  details: Partial<LogDetails>;
}

/** A policy that cannot be loaded fails like any other part of judging: the call is blocked. */
async function judge(workspace: Workspace, { call, sessionId, results, env }: CallRequest): Promise<Judged> {
  const loading = policyInForce(workspace);
  const { policy, version, warnings } = await loading.catch(() => ({
    policy: defaultPolicy(),
    version: null,
    warnings: [],
  }));
  const now = Date.now();
  let elevated = new Map<string, string>();
  const judgement = await decide(call, {
    world: openWorld(workspace.place.root, env),
    policy,
    now,
    async recall(action) {
      await loading;
      // An elevation that cannot be read is no elevation.
      if (policy.role) elevated = await elevatedPaths(workspace, policy.role.name, action).catch(() => elevated);
      const session = await recallSession(workspace, action, { sessionId, policy, now });
      return { session, results, elevated: new Set(elevated.keys()) };
    },
  });
  return { ...judgement, warnings, details: { policy_version: version, elevation_id: [...elevated.values()][0] } };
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
  const { entrance, deadline, signal, sessionId } = request;
  return {
    ...subjectOf(request.call, action, place.root),
    identity: identityOf(request, judgement),
    result: decision,
    policy,
    entrance,
    deadline,
    signal,
    sessionId,
    memorable: !session.tainted && isMemorable(action, decision) && fileInfo(`${place.root}/.git`) !== undefined,
    hostCanAsk: request.hostCanAsk || request.confirmed,
    partOfCall: request.parentCallId !== undefined,
  };
}

async function challenge(workspace: Workspace, request: CallRequest, judged: Judgement, entry: Entry): Promise<Reply> {
  const question = { ...questionOf(workspace, request, judged), decisionId: entry.decisionId };
  const reply = await challenges().askPerson(workspace, question);
  if (!reply.approved || !reply.waited) return reply;
  // The person took their time, and the yes is only good for what they were shown.
  const again = await judge(workspace, request);
  const holds = again.decision.enforced === "PASS" ||
    (again.decision.enforced === "AUTH" && identityOf(request, again) === question.identity);
  return holds ? reply : { approved: false, note: "What it would do changed while it waited. Retry it to ask again." };
}

/** Loads the policy, decides, records, and puts an AUTH to a person. A failure to record changes no verdict. */
export async function guardCall(workspace: Workspace, request: CallRequest): Promise<Outcome> {
  const lostKey = workspace.hasLostKey() ? [`${workspace.key.path} ${LOST_KEY}`] : [];
  const judged = await judge(workspace, request);
  const { action, decision } = judged;
  const warnings = new Set([...lostKey, ...judged.warnings]);
  const warn = (error: unknown) => void warnings.add(messageOf(error));
  const outcome = (kind: Outcome["kind"], message = "") => ({
    kind,
    message,
    warnings: [...warnings],
    decision,
    action,
  });

  let failure: unknown;
  const entry = await recordCall(workspace, request, judged, judged.details, warn).catch((error) =>
    warn(failure = error)
  );
  if (decision.enforced === "PASS") return outcome("pass");
  if (decision.enforced === "BLOCK") return outcome("deny", stopText(decision));

  const { acceptOffer, replyWithoutState } = await withLazyModules(challenges);
  const { approved, note, ask } = entry
    ? await challenge(workspace, request, judged, entry)
    : replyWithoutState(questionOf(workspace, request, judged), failure);
  const kind = approved || (ask && request.confirmed) ? "pass" : ask ? "ask" : "deny";
  try {
    if (entry && ask?.offer && request.confirmed) await acceptOffer(workspace, entry.decisionId, ask.offer);
    entry && workspace.db.transaction(() => {
      noteReply(workspace.db, entry.decisionId, ask?.offer);
      if (!entry.twin) rememberCall(workspace, judged, { sessionId: request.sessionId, outcome: kind });
    });
  } catch (error) {
    warn(error);
  }
  return outcome(kind, kind === "ask" ? ask!.prompt : kind === "deny" ? stopText(decision, note) : "");
}

/** For a post-tool event: a call that the host asked about and then ran had the person's yes. It never throws. */
export async function noteCallRan(workspace: Workspace, request: CallRequest): Promise<{ approved: boolean }> {
  try {
    const db = workspace.existingDb;
    const { session, callId } = idsOf(request);
    const questioned = db ? questionedCalls(db, session, callId) : [];
    const print = questioned.length > 0 && await printOf(workspace, request);
    const call = questioned.find((each) => each.print === print);
    if (!db || !call) return { approved: false };
    if (call.offer) await (await withLazyModules(challenges)).acceptOffer(workspace, call.decision_id, call.offer);
    return { approved: readDecision(db, call.decision_id)?.human_confirmed === true };
  } catch {
    return { approved: false };
  }
}
