import type { ToolCall } from "../core/action.ts";
import type { Policy } from "../core/policy.ts";
import type { Decision } from "../core/result.ts";
import { type Mode, MODES } from "../core/verdict.ts";
import { decide, evaluate } from "../engine/decide.ts";
import { peekPolicy } from "./policy.ts";
import { openWorkspace } from "./workspace.ts";
import { openWorld } from "./world.ts";

/** A world remembers every path it was asked about, so a long run starts a new one now and then. */
const CALLS_PER_WORLD = 1000;

export type EveryMode = (call: ToolCall) => Promise<Record<Mode, Decision>>;

/** Judges calls under a project's own policy in each mode, normalising each once. Nothing is recorded. */
export async function judgeInEveryMode(project: string): Promise<EveryMode> {
  const workspace = await openWorkspace(project);
  const policies: Policy[] = [];
  for (const mode of MODES) policies.push((await peekPolicy(workspace, mode)).policy);
  let world = openWorld(project), calls = 0;
  return async (call) => {
    if (++calls % CALLS_PER_WORLD === 0) world = openWorld(project);
    const { action, context, decision } = await decide(call, { world, policy: policies[0], now: Date.now() });
    // A BLOCK in the lightest mode, a call that could not be read included, is one in all.
    const under = (policy: Policy) =>
      policy === policies[0] || decision.verdict === "BLOCK" ? decision : evaluate(action, { ...context, policy });
    return Object.fromEntries(MODES.map((mode, index) => [mode, under(policies[index])])) as Record<Mode, Decision>;
  };
}
