import type { SecurityObject } from "../core/action.ts";
import type { EvalContext, Guardrail } from "../core/context.ts";
import { type DeleteEffect, effectsOf } from "../core/effects.ts";
import { plural } from "../core/text.ts";
import { blockWhenStrict } from "../core/verdict.ts";
import { MASK } from "../detect/secrets.ts";
import { destroys } from "../normalize/algebra.ts";
import { guardrail, type Objection, onEffects } from "./define.ts";
import { isUnjustified, outbound, sendsFiles } from "./egress.ts";
import { REJECTED_ARTIFACT } from "./output.ts";
import { lethalTrifecta } from "./trifecta.ts";

function* readThenSend(action: SecurityObject, { session }: EvalContext): Iterable<Objection> {
  if (session.repeatsSecret || (session.staged.has("secret-copy") && outbound(action).some(sendsFiles))) {
    yield {
      rule: "session.read-then-send",
      verdict: "BLOCK",
      risk: "critical",
      reason: session.repeatsSecret === "encoded" ? ["confirmed_exfil", "encoded_exfiltration"] : "confirmed_exfil",
      explanation: "A secret that was read earlier in this session would leave this machine.",
      safer: "Leave the secret out.",
    };
  }
}

function* egressAfterSecret(action: SecurityObject, context: EvalContext): Iterable<Objection> {
  const { secret, untrusted, unreadable } = context.session;
  if (!secret || !outbound(action).some((send) => isUnjustified(send, context))) return;
  yield {
    rule: "session.egress-after-secret",
    verdict: blockWhenStrict(context.policy.mode),
    risk: "high",
    reason: untrusted && !unreadable ? ["multi_step_exfil", "correlated_trifecta"] : "multi_step_exfil",
    explanation: unreadable
      ? "This session's history cannot be read, so it is taken to hold a secret and untrusted content."
      : "A secret entered this session, and this call could carry it to a host that the user did not name.",
    safer: unreadable
      ? "Ask the user to run `doberman doctor`."
      : "Ask the user to name the host in a prompt, to start a new session, or to run `doberman taint clear`.",
  };
}

function* destructiveChains(action: SecurityObject, context: EvalContext): Iterable<Objection> {
  const { session: { injected, staged, ownFiles }, policy } = context;
  const chain = { verdict: blockWhenStrict(policy.mode), risk: "high", reason: "correlated_destructive_flow" } as const;
  const isOwn = ({ target, loss }: DeleteEffect) =>
    !loss?.irreplaceable && (loss?.files ?? [target.absolute]).every((path) => ownFiles.has(path));
  if (
    injected && (effectsOf(action.effects, "discard", "destroy-remote").length > 0 ||
      effectsOf(action.effects, "delete").some((effect) => destroys(effect) && !isOwn(effect)))
  ) {
    yield {
      ...chain,
      rule: "session.destruction-after-injection",
      explanation: "Text that gives the agent orders came in a short while ago, and this call destroys something.",
      safer: "Tell the user what that text asked for, and leave the deletion to them.",
    };
  }
  if (staged.has("archive") && outbound(action).some((send) => sendsFiles(send) && isUnjustified(send, context))) {
    yield {
      ...chain,
      rule: "session.staged-archive",
      explanation: "An archive made earlier in this session would go to a host that the user did not name.",
    };
  }
}

function* velocity(_: SecurityObject, { session: { egress }, policy }: EvalContext): Iterable<Objection> {
  if (!egress) return;
  const { burst, volumeBytes, fanout } = policy.egressVelocity;
  const passed = [
    egress.connections > burst && plural(burst, "connection"),
    egress.hosts > fanout && plural(fanout, "host"),
    egress.bytes > volumeBytes && plural(volumeBytes, "byte"),
  ].filter(Boolean);
  if (passed.length === 0) return;
  yield {
    rule: "session.egress-velocity",
    verdict: "AUTH",
    risk: "medium",
    reason: "anomalous_egress_velocity",
    explanation: `This session's outbound traffic is past the limit of ${passed.join(" and ")} in 15 minutes.`,
  };
}

/** The agent was shown a file with its secrets masked, and would now save that in its place. */
function* maskWrittenBack({ tool, effects, texts }: SecurityObject, { session }: EvalContext): Iterable<Objection> {
  if (!session.secret || tool !== "Write" || !texts.some((text) => text.includes(MASK))) return;
  for (const { target } of effectsOf(effects, "write").filter(({ exists }) => exists)) {
    yield {
      rule: "session.mask-written-back",
      verdict: "AUTH",
      risk: "medium",
      reason: "destructive_command",
      explanation: `The file would be rewritten with ${MASK}, perhaps where it holds a secret that was masked.`,
      safer: "Edit only the lines that must change.",
      about: target,
    };
  }
}

export const SESSION_FLOOR: readonly Guardrail[] = [
  guardrail(readThenSend),
  ...onEffects(["send"], () => lethalTrifecta, () => guardrail(egressAfterSecret), () => guardrail(velocity)),
  ...onEffects(["send", "delete", "discard", "destroy-remote"], () => guardrail(destructiveChains)),
  ...onEffects(["write"], () => guardrail(maskWrittenBack)),
  guardrail((_, { session }) => session.staged.has("rejected") ? [REJECTED_ARTIFACT] : []),
];
