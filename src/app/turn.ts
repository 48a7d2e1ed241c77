import type { GuardrailResult } from "../core/result.ts";
import type { TurnObject } from "../core/turn.ts";
import { decideTurn } from "../engine/turn.ts";
import { readTurn } from "../normalize/turn.ts";
import { appendDecision, type LogDetails } from "../store/log.ts";
import { recallTurns, rememberAttempt, rememberStyle } from "../store/turns.ts";
import { askPerson } from "./challenge.ts";
import { policyInForce } from "./policy.ts";
import { rememberPrompt } from "./recall.ts";
import type { Workspace } from "./workspace.ts";

export interface PromptRequest {
  prompt: string;
  entrance: string;
  sessionId?: string;
  /** Epoch milliseconds. */
  deadline: number;
  signal?: AbortSignal;
}

/** Returns the log row's id, or 0: a log that cannot be written changes no verdict. */
function record(workspace: Workspace, turn: TurnObject, result: GuardrailResult, details: Partial<LogDetails>): number {
  try {
    const { db } = workspace;
    return db.transaction(() => {
      const id = appendDecision(db, result, { ...details, action_type: "turn", action_id: turn.id });
      if (result.verdict === "PASS") rememberStyle(db, turn);
      if (result.verdict === "BLOCK" || result.reasonCodes.includes("repeat_after_block")) {
        rememberAttempt(db, turn, id, Date.now());
      }
      return id;
    });
  } catch {
    return 0;
  }
}

/** No host can ask about a prompt, so an AUTH goes to Doberman's own approver. `message` is for the person. */
export async function guardPrompt(
  workspace: Workspace,
  request: PromptRequest,
): Promise<{ allowed: boolean; message: string }> {
  const { prompt, entrance, sessionId, deadline, signal } = request;
  const { policy, version } = await policyInForce(workspace);
  const { turn, typed } = await readTurn(prompt, workspace.fingerprint);
  const result = decideTurn(turn, () => recallTurns(workspace.db, turn, Date.now()));
  const stopped = (verb: string, next: string) => ({
    allowed: false,
    message: `Doberman ${verb} this prompt (${result.reasonCodes.join(", ")}). ${result.explanation} ${next}`,
  });

  const details = { entrance, session_id: sessionId, agent_role: policy.role?.name, policy_version: version };
  const decisionId = record(workspace, turn, result, details);

  if (result.reasonCodes.includes("turn_blocked_repeatedly")) return stopped("blocked", "Reword it.");
  if (result.verdict === "BLOCK") return stopped("blocked", "Reword it, or send it again to be asked for approval.");
  if (result.verdict === "AUTH") {
    const subject = { identity: turn.fingerprint, headline: "You are sending a prompt", detail: prompt };
    const reply = await askPerson(workspace, { ...subject, result, policy, entrance, deadline, signal, decisionId });
    if (reply.unenrolled) {
      return stopped("held", "Approving it takes a password: run `doberman password set`, then send it again.");
    }
    const confirm = `Run \`doberman approve ${reply.requestId}\` in another terminal, then send it again.`;
    if (!reply.approved) return stopped("held", reply.requestId ? confirm : "It was not approved.");
  }
  const flagged = turn.segments.some(({ origin, flags }) => origin !== "typed" && flags.length > 0);
  // A typed host that is not stored only means more questions; a flagged paste must not be forgotten.
  await rememberPrompt(workspace, sessionId, { typed, flagged }).catch((error) => {
    if (flagged) throw error;
  });
  return { allowed: true, message: "" };
}
