import type { Algebra, SecurityObject } from "../core/action.ts";
import type { EvalContext, Guardrail } from "../core/context.ts";
import { effectsOf } from "../core/effects.ts";
import type { ReasonCode } from "../core/reasons.ts";
import type { Familiarity } from "../core/session.ts";
import { personalFolder, situate } from "../normalize/algebra.ts";
import { MODE_PRESETS } from "../policy/defaults.ts";
import { guardrail, type Objection, onEffects } from "./define.ts";
import { outbound } from "./egress.ts";
import { lethalTrifecta } from "./trifecta.ts";

/** A baseline has no opinion until it has seen this many allowed calls. */
export const WARM_UP_CALLS = 50;
export const FAMILIAR_AFTER = 3;
/** The fatigue budget: a yes buys this many calls without a question. A no buys none. */
const REST_CALLS = 20;

const SENSITIVITY = { public: 0.1, internal: 0.4, unknown: 0.6, sensitive: 0.7, secret: 1 };
const BLAST = { single: 0, few: 0.2, unknown: 0.4, many: 0.7, mass: 1 };

type Setting = Pick<EvalContext, "place" | "policy" | "session">;

/** How far an action touches each thing that a user may care about, from 0 to 1. */
function stakesOf(action: SecurityObject, { targetClass, blastRadius }: Algebra) {
  const exposes = targetClass === "sensitive" || targetClass === "secret" ||
    outbound(action).some((send) => send.upload);
  // A host's own tool without effects, such as a to-do list, does nothing. An MCP tool may do anything.
  const inert = action.effects.length === 0 && !action.tool.startsWith("mcp__");
  return {
    confidentiality: Number(exposes),
    reversibility: Number(action.reversibility === "low"),
    blast_radius: inert ? 0 : BLAST[blastRadius],
  };
}

/** What a baseline counts an action as: its class, and whom it deals with. Undefined if nothing is at stake. */
export function traitOf(action: SecurityObject, setting: Setting): string | undefined {
  const algebra = situate(action, setting);
  if (!Object.values(stakesOf(action, algebra)).some(Boolean)) return undefined;
  const subjects = new Set([
    action.tool.startsWith("mcp__") ? action.tool : undefined,
    ...outbound(action).map(({ destination, upload }) => upload ? destination.host : undefined),
    ...effectsOf(action.effects, "read").map(({ target }) => personalFolder(target, setting.place)),
  ]);
  const { capability, targetClass, destinationClass, blastRadius } = algebra;
  return [capability, targetClass, destinationClass, blastRadius, ...[...subjects].filter(Boolean).sort()].join(" ");
}

export function isResting({ calls, approvedAt }: Familiarity): boolean {
  return approvedAt > 0 && calls >= approvedAt && calls - approvedAt < REST_CALLS;
}

/** A baseline that cannot be read knows nothing, so everything surprises it. */
function surpriseOf(familiarity: Familiarity | null): number {
  if (!familiarity) return 1;
  if (familiarity.calls < WARM_UP_CALLS || isResting(familiarity)) return 0;
  return Math.max(0, 1 - familiarity.seen / FAMILIAR_AFTER);
}

function sensitivityOf(action: SecurityObject, { targetClass, provenance }: Algebra): number {
  if (provenance === "untrusted_data") return SENSITIVITY.secret;
  const toStranger = outbound(action).some((send) => send.upload) &&
    (action.tool.startsWith("mcp__") || action.algebra.destinationClass === "unknown_external");
  return Math.max(SENSITIVITY[targetClass], toStranger ? SENSITIVITY.sensitive : 0);
}

function* outOfCharacter(action: SecurityObject, context: EvalContext): Iterable<Objection> {
  const { policy: { mode, preferences }, session: { familiarity } } = context;
  const base = MODE_PRESETS[mode].scoreThreshold;
  if (base === null || familiarity === undefined) return;
  const algebra = situate(action, context);
  const stakes = stakesOf(action, algebra);
  const exposure = stakes.confidentiality * preferences.confidentiality;
  const damage = Math.max(
    stakes.reversibility * preferences.reversibility,
    stakes.blast_radius * preferences.blast_radius,
  );
  const score = Math.cbrt(surpriseOf(familiarity) * sensitivityOf(action, algebra) * Math.max(exposure, damage));
  if (score < Math.max(0.2, base * (1.5 - preferences.interruption_tolerance))) return;
  yield familiarity ? unusual(algebra, exposure >= damage) : UNREADABLE;
}

const UNREADABLE: Objection = {
  rule: "subjective.unreadable",
  verdict: "AUTH",
  risk: "medium",
  reason: "subjective_guardrail_error",
  explanation: "What is usual in this repo cannot be read. The user can run `doberman memory reset`.",
};

function unusual(algebra: Algebra, exposes: boolean): Objection {
  const [concern, consequence]: [ReasonCode, string] = exposes
    ? ["confidentiality_sensitive_destination", "could expose private data"]
    : ["irreversible_high_blast", "may reach far or be hard to undo"];
  const unclassified: ReasonCode[] = algebra.confidence < 0.4 ? ["unclassified_action"] : [];
  return {
    rule: "subjective.out-of-character",
    verdict: "AUTH",
    risk: "medium",
    reason: ["unusual_for_deployment", "unusual_for_workflow", concern, ...unclassified],
    explanation: `This is unlike what the agent usually does in this repo, and it ${consequence}.`,
  };
}

export const SUBJECTIVE: readonly Guardrail[] = [
  ...onEffects(["send"], () => lethalTrifecta),
  guardrail(outOfCharacter),
];
