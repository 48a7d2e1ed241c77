import { strongestFactor } from "../auth/factors.ts";
import { claimGrant, type Grant, listGrants, prepareGrant, sweepGrants } from "../auth/grants.ts";
import { isAnyoneListening, type Offer, type OpenRequest, putRequest, queueOf } from "../auth/queue.ts";
import { age, newItem, type Stamp, stamp } from "../auth/shelf.ts";
import { needsFactor, tierOf } from "../auth/tiers.ts";
import { type Prompt, promptParts, promptText, type Subject } from "../auth/wording.ts";
import { messageOf } from "../core/errors.ts";
import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import type { Policy } from "../core/policy.ts";
import type { GuardrailResult } from "../core/result.ts";
import { sweepCalls } from "../store/calls.ts";
import { type Answer, type Proof, readDecision, recordAnswer } from "../store/log.ts";
import type { Workspace } from "./workspace.ts";

export interface Question extends Subject {
  /** Everything that makes the action this one. It is only ever fingerprinted. */
  identity: string;
  result: GuardrailResult;
  policy: Policy;
  entrance: string;
  /** Epoch milliseconds. */
  deadline: number;
  signal?: AbortSignal;
  /** The log row that takes the answer. */
  decisionId: number;
  sessionId?: string;
  memorable?: boolean;
  hostCanAsk?: boolean;
  /** The log row is that of a larger call, whose approval covers this part of it. */
  partOfCall?: boolean;
}

export interface Reply {
  approved: boolean;
  /** For a refusal: why, and how to go on. */
  note: string;
  /** Set while the request is still open. */
  requestId?: string;
  /** The tier needs a factor, and there is none. */
  unenrolled?: boolean;
  waited?: boolean;
  /** Set when the host is to ask. `offer` goes to `acceptOffer` on a yes. */
  ask?: { prompt: string; offer?: string };
}

const HOST_PROMPT_CHARACTERS = 300;
const POLL_MS = 50;
const REPLY_MARGIN_MS = 300;
const UNENROLLED = "It needs a password or TOTP code, and neither is set up. Ask the user to run " +
  "`doberman password set` or `doberman 2fa setup` in their own terminal, then retry.";

/** Short, because the host shows the whole call beside it. */
const hostPrompt = (prompt: Prompt) => promptText(prompt, promptParts(prompt, HOST_PROMPT_CHARACTERS));

/** The proof that a plain yes amounts to. */
export function proofOfYes({ tier, remembered }: Offer): Proof {
  return remembered ? "soft_confirm+memory" : tier === "soft_confirm" ? "soft_confirm" : "local_auth";
}

export function answerOf({ id, kind, proof = "local_auth" }: Grant): Partial<Answer> {
  const elevated = kind === "elevation";
  return {
    auth_result: elevated ? `${proof}+elevation` : proof,
    human_confirmed: true,
    elevation_id: elevated ? id : null,
  };
}

async function offerFor(workspace: Workspace, question: Question): Promise<Offer & { approvedMsAgo?: number }> {
  const { identity, result, policy: { approvalMemorySeconds: seconds }, sessionId: session } = question;
  const tier = tierOf(result);
  const subject = await workspace.fingerprint(`approval ${JSON.stringify([workspace.place.root, tier, identity])}`);
  const offer = { subject, tier, remembered: false };
  if (!question.memorable || seconds === 0 || tier === "soft_confirm") return offer;
  const hit = (await listGrants(workspace, "memory", subject)).find((grant) =>
    age(grant.since) < seconds * 1000 &&
    (!session || !grant.session || grant.session === session)
  );
  // A hit offers no memory of its own, so the window cannot be chained.
  return hit
    ? { ...offer, tier: "soft_confirm", remembered: true, approvedMsAgo: age(hit.since) }
    : { ...offer, memory: { seconds, session } };
}

/** Holds the call while its request is open and someone listens. */
async function waitForAnswer(workspace: Workspace, request: OpenRequest, question: Question): Promise<void> {
  const end = performance.now() + question.deadline - Date.now() - REPLY_MARGIN_MS;
  const isOpen = () => queueOf(workspace).has(request) && isAnyoneListening(workspace);
  while (performance.now() < end && !question.signal?.aborted && isOpen()) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

async function grantFor(workspace: Workspace, question: Question, subject: string): Promise<Grant | undefined> {
  const actionId = readDecision(workspace.db, question.decisionId)?.action_id ?? crypto.randomUUID();
  return (await claimGrant(workspace, actionId, subject)).find((grant) =>
    grant.subject === subject || question.partOfCall
  );
}

async function challenge(workspace: Workspace, question: Question): Promise<Reply> {
  const { decisionId, result: { risk, reasonCodes }, entrance } = question;
  const { approvedMsAgo, ...offer } = await offerFor(workspace, question);
  const { subject, tier } = offer;
  const prompt = { ...question, tier, approvedMsAgo };
  const record = (answer: Partial<Answer>) =>
    recordAnswer(workspace.db, decisionId, { auth_required: tier, ...answer });
  const refuse = (auth_result: Answer["auth_result"], reply: Omit<Reply, "approved">): Reply => {
    record({ auth_result, human_confirmed: false });
    return { approved: false, ...reply };
  };

  const earlier = await grantFor(workspace, question, subject);
  if (earlier) {
    record({ ...answerOf(earlier), auth_path: "retry" });
    return { approved: true, note: "" };
  }
  if (question.hostCanAsk && !needsFactor(tier)) {
    record({ auth_path: "host_prompt" });
    const sealed = await workspace.key.encrypt(JSON.stringify({ ...offer, asked: stamp() }));
    return { approved: false, note: "", ask: { prompt: hostPrompt(prompt), offer: sealed } };
  }
  if (needsFactor(tier) && !strongestFactor(workspace.place.configDir)) {
    return refuse("autodeny", { note: UNENROLLED, unenrolled: true });
  }

  const waited = isAnyoneListening(workspace);
  const parts = promptParts(prompt, MAX_COMMAND_BYTES);
  const shown = { entrance, risk, reasonCodes, parts, text: promptText(prompt, parts) };
  const waitsUntil = waited ? question.deadline : 0;
  const request = await putRequest(workspace, { ...offer, ...shown, decisionId, waitsUntil });
  const isFirstTry = request.decisionId === decisionId;
  record({ auth_path: isFirstTry ? "queue" : "retry" });
  const howToApprove = `Ask the user to run \`doberman approve ${request.id}\` in their own terminal, ` +
    "then retry exactly the same call.";
  if (!waited) return { approved: false, note: howToApprove, requestId: request.id };

  await waitForAnswer(workspace, request, question);
  if (question.signal?.aborted) {
    if (isFirstTry) queueOf(workspace).remove(request);
    return refuse("autodeny", { note: "The call was cancelled." });
  }
  const silent = queueOf(workspace).has(request);
  const grant = await grantFor(workspace, question, subject);
  if (grant) {
    record(answerOf(grant));
    return { approved: true, note: "", waited };
  }
  return silent
    ? refuse("timeout", { note: `Nobody answered in time. ${howToApprove}`, requestId: request.id })
    : refuse("denied", { note: "The user did not approve it. Do not retry it." });
}

/** When the key or the database has failed, only the host's own prompt is left. */
export function replyWithoutState(question: Omit<Question, "decisionId">, failure: unknown): Reply {
  const tier = tierOf(question.result);
  const hostAsks = question.hostCanAsk && !needsFactor(tier);
  const ask = hostAsks ? { prompt: hostPrompt({ ...question, tier }) } : undefined;
  return { approved: false, note: `It cannot be put to a person. ${messageOf(failure)}`, ask };
}

/** Puts an AUTH to a person, by the way its tier allows, and logs the answer. */
export function askPerson(workspace: Workspace, question: Question): Promise<Reply> {
  return challenge(workspace, question).catch((error) => replyWithoutState(question, error));
}

/** Records a yes at the host's prompt. Memory runs from the question, as the host does not say when the yes came. */
export async function acceptOffer(workspace: Workspace, decisionId: number, sealed: string): Promise<void> {
  const text = await workspace.key.decrypt(sealed);
  if (!text) return;
  const offer: Offer & { asked: Stamp } = JSON.parse(text);
  const { subject, memory, asked } = offer;
  const remember = memory &&
    await prepareGrant(workspace, {
      ...newItem(workspace, subject, memory.seconds),
      ...memory,
      kind: "memory",
      since: asked,
    });
  const answer = { auth_result: proofOfYes(offer), auth_path: "host_prompt", human_confirmed: true };
  if (recordAnswer(workspace.db, decisionId, answer)) remember?.();
}

/** Erases the recent calls, grants and requests that have run out. */
export async function sweepExpired(workspace: Workspace): Promise<void> {
  sweepCalls(workspace.db);
  await Promise.all([sweepGrants(workspace), queueOf(workspace).list()]);
}
