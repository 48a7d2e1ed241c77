import type { SecurityObject } from "../core/action.ts";
import { effectsOf, type WriteEffect } from "../core/effects.ts";
import type { Policy } from "../core/policy.ts";
import { NO_SESSION, type SessionFacts, type Staging } from "../core/session.ts";
import type { Judgement } from "../engine/decide.ts";
import { isUnjustified, outbound } from "../guardrails/egress.ts";
import { FAMILIAR_AFTER, isResting, traitOf } from "../guardrails/subjective.ts";
import { holdsSecret, readsSecretStore } from "../normalize/algebra.ts";
import { countCall, countTrait, markApproval, readFamiliarity } from "../store/baseline.ts";
import {
  dropMarks,
  type Flag,
  type Mark,
  type MarkKind,
  readFlags,
  readMarks,
  writeSession,
} from "../store/session.ts";
import { fetches, findKnownSecret, marked, markPrint, marksOf, MAX_PRINTS, sessionKey } from "./marks.ts";
import type { Workspace } from "./workspace.ts";

const VELOCITY_WINDOW_MS = 15 * 60_000;
/** For how long destruction counts as following injected text. */
const INJECTION_WINDOW_MS = 30 * 60_000;
/** Research reads many pages on many sites, so a page without a query counts as part of a connection and of a host. */
const PAGE_READ_WEIGHT = 0.5;

const STAGINGS: readonly Staging[] = ["secret-copy", "archive", "rejected"];
const MAX_TYPED_HOSTS = 64;
const HOST_IN_PROMPT = /(?<![\w.-]|[^/]\/)(?:[a-z\d-]{1,63}\.){1,8}(?:[a-z][a-z\d-]{1,23}|\d{1,3})(?![\w-]|\.\w)/g;
/** File endings that are top-level domains too. Such a name is a host only in a URL. */
const FILE_NAME = /\.(md|sh|py|rs|pl|pm|cc|so|tf|ml|ps|mk|zip|mov|java)$/;

const UNREADABLE: SessionFacts = { ...NO_SESSION, tainted: true, unreadable: true, secret: true, untrusted: true };

/** What is to be stored if the call runs. It is worked out beforehand, as storing cannot wait for an HMAC. */
interface Traces {
  flags: Flag[];
  files: Mark[];
  requests: Mark[];
  trait?: string;
}
const traces = new WeakMap<SecurityObject, Traces>();

interface Options {
  sessionId?: string;
  policy: Policy;
  now: number;
}

export function entityOf({ role }: Policy): string {
  return role?.name ?? "none";
}

async function readFacts(workspace: Workspace, action: SecurityObject, options: Options): Promise<SessionFacts> {
  const [sessionId, now] = [sessionKey(options.sessionId), options.now];
  const { db } = workspace;
  const flags = readFlags(db, sessionId);
  const stored = (kind: MarkKind) => readMarks(db, sessionId, kind);
  const among = (kind: MarkKind, values: string[]) => marked(workspace, values.length > 0 ? stored(kind) : [], values);

  const deleted = effectsOf(action.effects, "delete").filter(({ exists }) => exists)
    .flatMap(({ target, loss }) => [target.absolute, ...loss?.files ?? []]);
  const sends = outbound(action);
  const staged = new Set<Staging>();
  if (flags.staged) {
    const used = action.effects.flatMap((effect) =>
      effect.kind === "read" || (effect.kind === "delete" && effect.moved) ? effect.target.absolute : []
    );
    for (const kind of STAGINGS) if ((await among(kind, used)).size > 0) staged.add(kind);
  }
  const secret = Boolean(flags.secret);
  // Written so that a damaged time counts as recent.
  const injected = Boolean(flags.injected) && !(now - flags.injected! > INJECTION_WINDOW_MS);
  return {
    ownFiles: await among("own-file", deleted),
    tainted: secret || injected,
    unreadable: false,
    secret,
    untrusted: Boolean(flags.untrusted),
    injected,
    typedHosts: await among("typed-host", sends.flatMap(({ destination }) => destination.host || [])),
    repeatsSecret: secret ? await findKnownSecret(workspace, () => stored("secret"), action) : undefined,
    staged,
  };
}

/** The files that a call makes, and what it leaves in those that it writes. */
async function fileMarks(workspace: Workspace, { effects }: SecurityObject, facts: SessionFacts): Promise<Mark[]> {
  const writes = effectsOf(effects, "write");
  const moves = effectsOf(effects, "delete").filter(({ moved }) => moved);
  // Moving the user's file does not make it the agent's.
  const makesOwn = moves.every(({ target }) => facts.ownFiles.has(target.absolute));
  const isNew = ({ exists, target }: WriteEffect) =>
    !exists && target.zone === "repo" && target.certainty === "literal";
  const inherits = ({ origins }: WriteEffect, kind: Staging) =>
    facts.staged.has(kind) && (origins.length > 0 || moves.length > 0);
  const mark = (kind: MarkKind, test: (write: WriteEffect) => boolean) =>
    marksOf(workspace, kind, writes.filter(test).map(({ target }) => target.absolute));
  return [
    ...await mark("own-file", (write) => makesOwn && isNew(write)),
    ...await mark("secret-copy", (write) => holdsSecret(write.origins) || inherits(write, "secret-copy")),
    ...await mark("archive", (write) => write.origins.includes("archive") || inherits(write, "archive")),
  ];
}

/** One mark for each connection to a stranger. Its print is the host's, then something to set it apart. */
function requestMarks(workspace: Workspace, action: SecurityObject, session: SessionFacts, policy: Policy) {
  const counted = outbound(action).filter((send) =>
    send.destination.scope !== "implied" && send.channel !== "service" && isUnjustified(send, { policy, session })
  ).slice(0, MAX_PRINTS);
  return Promise.all(counted.map(async ({ destination, text, upload }, n): Promise<Mark> => ({
    kind: action.command === undefined && !upload && !/\?\S*=/.test(text) ? "page-read" : "request",
    print: `${await markPrint(workspace, destination.host)} ${action.id} ${n}`,
    size: text.length,
  })));
}

function egressOf(marks: Mark[]): SessionFacts["egress"] {
  const weight = ({ kind }: Mark) => kind === "page-read" ? PAGE_READ_WEIGHT : 1;
  const hosts = new Map<string, number>();
  for (const mark of marks) {
    const [host] = mark.print.split(" ");
    hosts.set(host, Math.max(weight(mark), hosts.get(host) ?? 0));
  }
  const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
  return {
    connections: sum(marks.map(weight)),
    hosts: sum([...hosts.values()]),
    bytes: sum(marks.map(({ size }) => size ?? 0)),
  };
}

async function recallHistory(workspace: Workspace, action: SecurityObject, options: Options): Promise<SessionFacts> {
  const facts = await readFacts(workspace, action, options);
  const files = await fileMarks(workspace, action, facts);
  const requests = await requestMarks(workspace, action, facts, options.policy);
  const flags: Flag[] = [];
  if (readsSecretStore(action.effects)) flags.push("secret");
  if (fetches(action)) flags.push("untrusted");
  if (files.some(({ kind }) => kind !== "own-file")) flags.push("staged");
  traces.set(action, { flags, files, requests });
  if (requests.length === 0) return facts;
  const recent = (kind: MarkKind) =>
    readMarks(workspace.db, sessionKey(options.sessionId), kind, options.now - VELOCITY_WINDOW_MS);
  return { ...facts, egress: egressOf([...recent("request"), ...recent("page-read"), ...requests]) };
}

/** Never throws: state that cannot be read comes back as facts that raise verdicts. */
export async function recallSession(
  workspace: Workspace,
  action: SecurityObject,
  options: Options,
): Promise<SessionFacts> {
  const { policy } = options;
  const session = await recallHistory(workspace, action, options).catch(() => UNREADABLE);
  const trait = traitOf(action, { place: workspace.place, policy, session });
  if (trait === undefined) return session;
  try {
    const print = await markPrint(workspace, trait);
    const familiarity = readFamiliarity(workspace.db, entityOf(policy), print);
    Object.assign(traces.get(action) ?? {}, { trait: print });
    return { ...session, familiarity };
  } catch {
    return { ...session, familiarity: null };
  }
}

/** Only from what the rules pass on their own, or what a person approved of the adaptive layer's own questions. */
function learn({ db }: Workspace, { decision, context }: Judgement, trait: string | undefined): void {
  const { policy, session: { familiarity }, now } = context;
  const approved = decision.enforced === "AUTH";
  // Without a subjective result, a rule stopped the call or enforcement is off.
  if (!decision.subjective || decision.floor || (decision.verdict !== "PASS" && !approved)) return;
  if (familiarity === null) return;
  const entity = entityOf(policy);
  countCall(db, entity, now);
  // What passes only because the fatigue budget is spent has not been judged usual.
  if (!trait || !familiarity || isResting(familiarity)) return;
  countTrait(db, entity, trait, approved ? FAMILIAR_AFTER : 1, now);
  if (approved) markApproval(db, entity);
}

/** For a call that ran, however it was judged. Storing it twice changes nothing. */
export async function rememberEffects(workspace: Workspace, action: SecurityObject, options: Options): Promise<void> {
  await recallSession(workspace, action, options);
  const left = traces.get(action);
  if (left) writeSession(workspace.db, sessionKey(options.sessionId), left.flags, left.files, options.now);
}

/** Synchronous, so that it can share the log row's transaction. */
export function rememberCall(
  workspace: Workspace,
  judgement: Judgement,
  { sessionId, outcome }: { sessionId?: string; outcome: "pass" | "ask" | "deny" },
): void {
  const { action, decision, context: { now } } = judgement;
  const left = traces.get(action);
  if (!left || outcome === "deny") return;
  const [db, session] = [workspace.db, sessionKey(sessionId)];
  if (outcome === "ask") {
    // The rest waits for the post-tool event, by when a new file no longer looks new.
    return writeSession(db, session, [], left.files.filter(({ kind }) => kind === "own-file"), now);
  }
  if (decision.reasonCodes.includes("anomalous_egress_velocity")) {
    // A person has seen this traffic and said yes, so the count starts again.
    dropMarks(db, session, "request");
    dropMarks(db, session, "page-read");
  }
  writeSession(db, session, left.flags, [...left.files, ...left.requests], now);
  learn(workspace, judgement, left.trait);
}

/** `typed` leaves out pasted text; `flagged` says that pasted text was let through in spite of a finding. */
export async function rememberPrompt(
  workspace: Workspace,
  sessionId: string | undefined,
  { typed, flagged }: { typed: string; flagged: boolean },
): Promise<void> {
  const text = typed.toLowerCase();
  const hosts = [...new Set(text.match(HOST_IN_PROMPT))].slice(0, MAX_TYPED_HOSTS)
    .filter((host) => !FILE_NAME.test(host) || text.includes(`://${host}`));
  const marks = await marksOf(workspace, "typed-host", hosts);
  writeSession(workspace.db, sessionKey(sessionId), flagged ? ["untrusted"] : [], marks, Date.now());
}
