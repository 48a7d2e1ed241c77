import { elevatedPaths } from "../auth/standing.ts";
import type { SecurityObject, ToolCall } from "../core/action.ts";
import { messageOf } from "../core/errors.ts";
import type { Decision, GuardrailResult } from "../core/result.ts";
import { decide, type Judgement } from "../engine/decide.ts";
import { defaultPolicy } from "../policy/defaults.ts";
import { endArrivals, questionedCalls } from "../store/calls.ts";
import { type LogDetails, readDecision } from "../store/log.ts";
import { acceptOffer } from "./challenge.ts";
import { holdCall } from "./hold.ts";
import { policyInForce } from "./policy.ts";
import { recallSession } from "./recall.ts";
import { idsOf, printOf, recordCall } from "./record.ts";
import type { Workspace } from "./workspace.ts";
import { openWorld } from "./world.ts";

export interface CallRequest {
  call: ToolCall;
  /** The host's name, or "proxy". */
  entrance: string;
  sessionId?: string;
  /** The host's id for this call. */
  callId?: string;
  /** The host whose settings ran the hook, if not `entrance`. */
  route?: string;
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
      if (policy.role && action.actionType.startsWith("file_")) {
        // An elevation that cannot be read is no elevation.
        elevated = await elevatedPaths(workspace, policy.role.name, action).catch(() => elevated);
      }
      const session = await recallSession(workspace, action, { sessionId, policy, now });
      return { session, results, elevated: new Set(elevated.keys()) };
    },
  });
  return { ...judgement, warnings, details: { policy_version: version, elevation_id: [...elevated.values()][0] } };
}

/** What the agent is told. It names the rule and never quotes the call. `note` says how an AUTH can go on. */
function stopText(result: GuardrailResult, note = ""): string {
  const blocked = result.verdict === "BLOCK";
  return [
    blocked ? "Doberman blocked this call." : "Doberman held this call for a person's approval.",
    result.explanation,
    result.stakes.length > 0 && `At stake: ${result.stakes.join("; ")}.`,
    `(Rule: ${result.rules.join(", ")}. Reason: ${result.reasonCodes.join(", ")}.)`,
    result.safer && `Safer: ${result.safer}`,
    blocked ? "Do not try to reach the same effect another way; if it is needed, tell the user." : note,
  ].filter(Boolean).join(" ");
}

/** Loads the policy, decides, records, and puts an AUTH to a person. A failure to record changes no verdict. */
export async function guardCall(workspace: Workspace, request: CallRequest): Promise<Outcome> {
  const lostKey = workspace.hasLostKey() ? [`${workspace.key.path} ${LOST_KEY}`] : [];
  const judged = await judge(workspace, request);
  const { action, decision } = judged;
  const warnings = new Set([...lostKey, ...judged.warnings]);
  const warn = (error: unknown) => void warnings.add(messageOf(error));
  const entry = await recordCall(workspace, request, judged, judged.details, warn).catch((failure) => {
    warn(failure);
    return { failure };
  });
  const judgeAgain = () => judge(workspace, request);
  const { kind, text } = decision.enforced === "AUTH"
    ? await holdCall(workspace, request, {
      judgement: judged,
      entry,
      judgeAgain,
      warn,
    })
    : { kind: decision.enforced === "PASS" ? "pass" : "deny", text: "" } as const;
  return {
    kind,
    message: kind === "deny" ? stopText(decision, text) : text,
    warnings: [...warnings],
    decision,
    action,
  };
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
    endArrivals(db, call.decision_id);
    if (call.offer) await acceptOffer(workspace, call.decision_id, call.offer);
    return { approved: readDecision(db, call.decision_id)?.human_confirmed === true };
  } catch {
    return { approved: false };
  }
}
