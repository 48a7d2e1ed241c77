import { age, type Stamp, stamp } from "../auth/clock.ts";
import { strongestFactor } from "../auth/factors.ts";
import { claimGrant, type Grant, listGrants, newId, prepareGrant, sweepGrants } from "../auth/grants.ts";
import {
  closeRequest,
  isAnyoneListening,
  isOpen,
  type OpenRequest,
  openTickets,
  putRequest,
  type Ticket,
} from "../auth/queue.ts";
import { needsFactor, tierOf } from "../auth/tiers.ts";
import { type Prompt, promptParts, promptText, type Subject } from "../auth/wording.ts";
import { messageOf } from "../core/errors.ts";
import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import type { Policy } from "../core/policy.ts";
import type { GuardrailResult } from "../core/result.ts";
import type { Tier } from "../core/verdict.ts";
import { type Answer, type Proof, recordAnswer } from "../store/log.ts";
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

interface Offer extends Pick<OpenRequest, "subject" | "remembered" | "memory"> {
  tier: Tier;
  asked: Stamp;
}

const HOST_PROMPT_CHARACTERS = 300;
const POLL_MS = 50;
const REPLY_MARGIN_MS = 300;

/** Short, because the host shows the whole call beside it. */
const hostPrompt = (prompt: Prompt) => promptText(prompt, promptParts(prompt, HOST_PROMPT_CHARACTERS));

/** The proof that a plain yes amounts to. */
export function proofOfYes({ tier, remembered }: Pick<Offer, "tier" | "remembered">): Proof {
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
  const offer = { subject, tier, remembered: false, asked: stamp() };
  if (!question.memorable || seconds === 0 || tier === "soft_confirm") return offer;
  const hit = (await listGrants(workspace, "memory", { tidy: true })).find((grant) =>
    grant.subject === subject && age(grant.since) < seconds * 1000 &&
    (!session || !grant.session || grant.session === session)
  );
  // A hit offers no memory of its own, so the window cannot be chained.
  return hit
    ? { ...offer, tier: "soft_confirm", remembered: true, approvedMsAgo: age(hit.since) }
    : { ...offer, memory: { seconds, session } };
}

async function waitForAnswer(workspace: Workspace, ticket: Ticket, { deadline, signal }: Question): Promise<void> {
  const end = performance.now() + deadline - Date.now() - REPLY_MARGIN_MS;
  while (performance.now() < end && !signal?.aborted && isOpen(workspace, ticket) && isAnyoneListening(workspace)) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

async function challenge(workspace: Workspace, question: Question): Promise<Reply> {
  const { decisionId, result, entrance } = question;
  const record = (answer: Partial<Answer>) => recordAnswer(workspace.db, decisionId, answer);
  const { approvedMsAgo, ...offer } = await offerFor(workspace, question);
  const { subject, tier, remembered, memory } = offer;
  const prompt = { ...question, tier, approvedMsAgo };

  const granted = await claimGrant(workspace, decisionId, subject) ??
    (question.partOfCall ? await claimGrant(workspace, decisionId) : undefined);
  if (granted) {
    record({ ...answerOf(granted), auth_required: tier, auth_path: "retry" });
    return { approved: true, note: "" };
  }
  if (question.hostCanAsk && !needsFactor(tier)) {
    record({ auth_required: tier, auth_path: "host_prompt" });
    const sealed = await workspace.key.encrypt(JSON.stringify(offer));
    return { approved: false, note: "", ask: { prompt: hostPrompt(prompt), offer: sealed } };
  }
  if (needsFactor(tier) && !strongestFactor(workspace.place.configDir)) {
    record({ auth_required: tier, auth_result: "autodeny", human_confirmed: false });
    const note =
      "It needs a password or TOTP code, and neither is set up. Ask the user to run `doberman password set` " +
      "or `doberman 2fa setup` in their own terminal, then retry.";
    return { approved: false, note, unenrolled: true };
  }

  const waited = isAnyoneListening(workspace);
  const { risk, reasonCodes } = result;
  const waitsUntil = waited ? question.deadline : 0;
  const draft = { subject, tier, remembered, memory, risk, reasonCodes, entrance, decisionId, waitsUntil };
  const parts = promptParts(prompt, MAX_COMMAND_BYTES);
  const ticket = await putRequest(workspace, { ...draft, parts, text: promptText(prompt, parts) });
  record({ auth_required: tier, auth_path: ticket.decisionId === decisionId ? "queue" : "retry" });
  const howToApprove = `Ask the user to run \`doberman approve ${ticket.id}\` in their own terminal, ` +
    "then retry exactly the same call.";
  if (!waited) return { approved: false, note: howToApprove, requestId: ticket.id };

  await waitForAnswer(workspace, ticket, question);
  if (question.signal?.aborted) {
    if (ticket.decisionId === decisionId) closeRequest(workspace, ticket);
    record({ auth_result: "autodeny", human_confirmed: false });
    return { approved: false, note: "The call was cancelled." };
  }
  const silent = isOpen(workspace, ticket);
  const grant = await claimGrant(workspace, decisionId, subject);
  record(grant ? answerOf(grant) : { auth_result: silent ? "timeout" : "denied", human_confirmed: false });
  if (grant) return { approved: true, note: "", waited };
  return silent
    ? { approved: false, note: `Nobody answered in time. ${howToApprove}`, requestId: ticket.id }
    : { approved: false, note: "The user did not approve it. Do not retry it." };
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
  const offer: Offer = JSON.parse(text);
  const { subject, memory, asked } = offer;
  const remember = memory &&
    await prepareGrant(workspace, { id: newId(), kind: "memory", subject, since: asked, ...memory });
  const { db } = workspace;
  const answer = { auth_result: proofOfYes(offer), auth_path: "host_prompt", human_confirmed: true };
  db.transaction(() => recordAnswer(db, decisionId, answer) && remember?.());
}

/** Erases the grants and the requests that have run out. */
export async function sweepExpired(workspace: Workspace): Promise<void> {
  await sweepGrants(workspace);
  await openTickets(workspace);
}
