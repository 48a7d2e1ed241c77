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
import { normalize } from "../normalize/normalize.ts";
import { defaultPolicy } from "../policy/defaults.ts";
import { fileInfo } from "../store/files.ts";
import { appendDecision } from "../store/log.ts";
import { dropMarks, type Flag, writeSession } from "../store/session.ts";
import { type CallRequest, noteCallRan } from "./guard.ts";
import { fetches, marksOf, secretMarks, sessionKey } from "./marks.ts";
import { policyInForce } from "./policy.ts";
import { recallSession, rememberCall, rememberEffects } from "./recall.ts";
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
  action: SecurityObject;
  approved: boolean;
}

/** These give back only what the agent wrote, or has read already. */
const ECHOING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

/** Records that the call ran. A call that the host asked about is remembered only now. */
async function settle(workspace: Workspace, request: CallRequest, judged?: SecurityObject): Promise<Run> {
  const [call, session] = [request.call, sessionKey(request.sessionId)];
  const { approved } = await noteCallRan(workspace, request);
  if (judged) return { workspace, session, action: judged, approved };
  const world = openWorld(workspace.place.root);
  const hostAsked = approved && request.hostCanAsk;
  const policy = hostAsked ? (await policyInForce(workspace)).policy : defaultPolicy();
  const now = Date.now();
  const recall = async (action: SecurityObject) => ({
    session: await recallSession(workspace, action, { sessionId: session, policy, now }),
  });
  if (hostAsked) {
    const judgement = await decide(call, { world, policy, now, recall });
    rememberCall(workspace, judgement, { sessionId: session, outcome: "pass" });
    return { workspace, session, action: judgement.action, approved };
  }
  const action = await normalize(call, world, policy);
  await recall(action);
  rememberEffects(workspace, action, session);
  return { workspace, session, action, approved };
}

/** A secret that cannot be recorded throws, so that it never enters a session that looks clean. */
async function reviewSecrets({ workspace, session, action, approved }: Run, text: string, output: unknown) {
  // In a secret store, even a weak password is real.
  const fromStore = action.algebra.targetClass === "secret";
  const secrets = findSecrets(text).filter(({ strong }) => strong || fromStore);
  if (secrets.length === 0) return undefined;
  const marks = await secretMarks(workspace, secrets);
  writeSession(workspace.db, session, ["secret"], marks, Date.now());
  return approved ? undefined : maskWithin(output, secrets);
}

async function reviewOrders({ workspace, session, action }: Run, text: string): Promise<Finding | undefined> {
  if (ECHOING_TOOLS.includes(action.tool)) return undefined;
  const fetched = fetches(action);
  const found = findInjection(text);
  const certain = found.some(({ signature }) => signature) || (fetched && findTokenChannel(text) === "hard");
  // Instructions in the repo, such as AGENTS.md, are the user's own; a guess is worth a word only about a stranger's.
  if (!certain && !(fetched && found.some(({ code }) => code === "embedded_instruction"))) return undefined;
  const flags: Flag[] = certain ? ["untrusted", "injected"] : ["untrusted"];
  writeSession(workspace.db, session, flags, [], Date.now());
  // A host that attacks the agent is not justified by the user having named it.
  const hosts = certain ? outbound(action).map(({ destination }) => destination.host) : [];
  for (const { kind, print } of await marksOf(workspace, "typed-host", hosts)) {
    dropMarks(workspace.db, session, kind, print);
  }
  return { ...INJECTED_TEXT, reason: [certain ? "indirect_injection" : "embedded_instruction"] };
}

async function reviewPins({ workspace, session, action }: Run, output: unknown): Promise<Finding | undefined> {
  const path = `${workspace.stateDir}/artifact_pins.yaml`;
  if (!(fetches(action) || effectsOf(action.effects, "send").length > 0) || !fileInfo(path)) return undefined;
  const checked = await (await import("./artifact-pins.ts")).verifyPins(path, action, output);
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
    const run = await settle(workspace, request, action);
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
