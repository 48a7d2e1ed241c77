import type { SecurityObject } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import { DobermanError } from "../core/errors.ts";
import { combine, type Finding, guardrailResult } from "../core/result.ts";
import { findInjection } from "../detect/injection.ts";
import { findSecrets } from "../detect/secrets.ts";
import { flatten, maskWithin } from "../detect/structured.ts";
import { findTokenChannel } from "../detect/unicode.ts";
import { decide } from "../engine/decide.ts";
import { outbound } from "../guardrails/egress.ts";
import { INJECTED_TEXT, outputCheckFailed, REJECTED_ARTIFACT, SECRET_MASKED } from "../guardrails/output.ts";
import { readsSecretStore } from "../normalize/algebra.ts";
import { normalize } from "../normalize/normalize.ts";
import { defaultPolicy } from "../policy/defaults.ts";
import { passedLately } from "../store/calls.ts";
import { fileInfo } from "../store/files.ts";
import { appendDecision } from "../store/log.ts";
import { dropMarks, writeSession } from "../store/session.ts";
import { type CallRequest, noteCallRan } from "./guard.ts";
import { fetches, marksOf, sessionKey } from "./marks.ts";
import { policyInForce } from "./policy.ts";
import { recallSession, rememberCall, rememberEffects } from "./recall.ts";
import { idsOf, printOf } from "./record.ts";
import type { Workspace } from "./workspace.ts";
import { openWorld } from "./world.ts";

export interface OutputReview {
  /** The output in its own shape, with secrets masked. Absent when nothing had to be masked. */
  masked?: unknown;
  /** Show this in place of the output. */
  withheld?: string;
  /** Tell the agent this beside the output. */
  warning?: string;
}

/** A call that has run. */
interface Run {
  workspace: Workspace;
  session: string;
  /** Reading a call costs more than scanning its output, so it waits until the scan finds something. */
  action(): SecurityObject;
  approved: boolean;
}

/** A shorter value would turn up in other text by chance. */
const MIN_SECRET_LENGTH = 8;

/** These give back only what the agent wrote, or has read already. */
const ECHOING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

/** Whether the pre-tool event passed this call, and so has stored what it leaves behind. */
async function isRemembered(workspace: Workspace, request: CallRequest): Promise<boolean> {
  const { session, callId } = idsOf(request);
  return passedLately(workspace.db, session, callId, await printOf(workspace, request));
}

/** Stores what the call left behind, unless that was done before it ran. */
async function settle(workspace: Workspace, request: CallRequest, approved: boolean): Promise<Run["action"]> {
  const { call, sessionId, hostCanAsk } = request;
  const world = openWorld(workspace.place.root);
  const now = Date.now();
  if (approved && hostCanAsk) {
    // A yes at the host's prompt is known only now, and what may be learned from it depends on the verdict.
    const { policy } = await policyInForce(workspace);
    const recall = async (action: SecurityObject) => ({
      session: await recallSession(workspace, action, { sessionId, policy, now }),
    });
    const judgement = await decide(call, { world, policy, now, recall });
    rememberCall(workspace, judgement, { sessionId, outcome: "pass" });
    return () => judgement.action;
  }
  const policy = defaultPolicy();
  let reading: SecurityObject | undefined;
  const action = () => reading ??= normalize(call, world, policy);
  if (!await isRemembered(workspace, request).catch(() => false)) {
    await rememberEffects(workspace, action(), { sessionId, policy, now });
  }
  return action;
}

/** A yes to a read, or to printing secrets, covers the secrets in its output. A yes to `git pull` does not. */
function asksToRead({ actionType, effects }: SecurityObject): boolean {
  return actionType === "file_read" || readsSecretStore(effects) ||
    effects.some((effect) => "ruling" in effect && effect.ruling.rule.startsWith("secret."));
}

/** A secret that cannot be recorded throws, so that it never enters a session that looks clean. */
async function reviewSecrets({ workspace, session, action, approved }: Run, text: string, output: unknown) {
  const found = findSecrets(text);
  // In a secret store, even a weak password is real.
  const fromStore = found.some(({ strong }) => !strong) && readsSecretStore(action().effects);
  const secrets = found.filter(({ strong }) => strong || fromStore);
  if (secrets.length === 0) return undefined;
  const values = secrets.map(({ value }) => value).filter(({ length }) => length >= MIN_SECRET_LENGTH);
  const marks = await marksOf(workspace, "secret", new Set(values));
  writeSession(workspace.db, session, ["secret"], marks, Date.now());
  return approved && asksToRead(action()) ? undefined : maskWithin(output, secrets);
}

async function reviewOrders({ workspace, session, action }: Run, text: string): Promise<Finding | undefined> {
  const found = findInjection(text);
  const hidden = findTokenChannel(text) === "hard";
  if ((found.length === 0 && !hidden) || ECHOING_TOOLS.includes(action().tool)) return undefined;
  const fetched = fetches(action());
  const certain = found.some(({ signature }) => signature) || (fetched && hidden);
  // Instructions in the repo, such as AGENTS.md, are the user's own; a guess is worth a word only about a stranger's.
  if (!certain && !(fetched && found.some(({ code }) => code === "embedded_instruction"))) return undefined;
  if (!certain) return { ...INJECTED_TEXT, reason: "embedded_instruction" };
  writeSession(workspace.db, session, ["untrusted", "injected"], [], Date.now());
  // A host that attacks the agent is not justified by the user having named it.
  const hosts = outbound(action()).map(({ destination }) => destination.host);
  for (const { kind, print } of await marksOf(workspace, "typed-host", hosts)) {
    dropMarks(workspace.db, session, kind, print);
  }
  return INJECTED_TEXT;
}

async function reviewPins({ workspace, session, action }: Run, output: unknown): Promise<Finding | undefined> {
  const path = `${workspace.stateDir}/artifact_pins.yaml`;
  if (!fileInfo(path)) return undefined;
  const call = action();
  if (!fetches(call) && effectsOf(call.effects, "send").length === 0) return undefined;
  const checked = await (await import("./artifact-pins.ts")).verifyPins(path, call, output);
  if (!checked) return undefined;
  const marks = await marksOf(workspace, "rejected", checked.files);
  if (!checked.matches) {
    writeSession(workspace.db, session, ["staged"], marks, Date.now());
    return REJECTED_ARTIFACT;
  }
  for (const { kind, print } of marks) dropMarks(workspace.db, session, kind, print);
}

function report(workspace: Workspace, request: CallRequest, findings: Finding[], masked?: unknown): OutputReview {
  if (findings.length === 0) return {};
  const result = combine(findings.map(guardrailResult));
  try {
    const details = { entrance: request.entrance, session_id: sessionKey(request.sessionId) || null };
    appendDecision(workspace.db, result, { action_type: "tool_output", ...details });
  } catch {
    // A log that cannot be written changes nothing; the next call reports it.
  }
  return result.verdict === "BLOCK"
    ? { withheld: `Doberman withheld this output (${result.reasonCodes.join(", ")}). ${result.explanation}` }
    : { masked, warning: `Doberman: ${findings.map(({ explanation }) => explanation).join(" ")}` };
}

/**
 * The whole post-tool job, for results and errors alike. It never throws: a check that fails withholds the output.
 * A caller that judged the call in this process gives its `action`, which saves reading the call again.
 */
export async function reviewOutput(
  workspace: Workspace,
  request: CallRequest,
  output: unknown,
  { action }: { action?: SecurityObject } = {},
): Promise<OutputReview> {
  try {
    const { approved } = await noteCallRan(workspace, request);
    const run = {
      workspace,
      approved,
      session: sessionKey(request.sessionId),
      action: action ? () => action : await settle(workspace, request, approved),
    };
    const text = flatten(output);
    const masked = await reviewSecrets(run, text, output);
    const findings = [
      masked === undefined ? undefined : SECRET_MASKED,
      await reviewOrders(run, text),
      await reviewPins(run, output),
    ];
    return report(workspace, request, findings.filter((finding) => finding !== undefined), masked);
  } catch (error) {
    return report(workspace, request, [outputCheckFailed(error instanceof DobermanError ? error.message : "")]);
  }
}
