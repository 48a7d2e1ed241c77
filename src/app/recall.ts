import type { SecurityObject } from "../core/action.ts";
import type { Policy } from "../core/policy.ts";
import { NO_SESSION, type SessionFacts } from "../core/session.ts";
import type { Judgement } from "../engine/decide.ts";

/** Never throws: state that cannot be read comes back as a fact that raises verdicts. */
export function recallSession(
  _workspace: unknown,
  _action: SecurityObject,
  _options: { sessionId?: string; policy: Policy; now: number },
): Promise<SessionFacts> {
  return Promise.resolve(NO_SESSION);
}

/** Synchronous, so that it can share the log row's transaction. */
export function rememberCall(
  _workspace: unknown,
  _judgement: Judgement,
  _options: { sessionId?: string; outcome: "pass" | "ask" | "deny" },
): void {}

export function rememberPrompt(
  _workspace: unknown,
  _sessionId: string | undefined,
  _prompt: { typed: string; flagged: boolean },
): Promise<void> {
  return Promise.resolve();
}
