import type { Guardrail } from "../core/context.ts";
import { CONTENT_DISCRETIONARY, CONTENT_FLOOR } from "../guardrails/content.ts";
import { SESSION_FLOOR } from "../guardrails/session.ts";
import { SUBJECTIVE } from "../guardrails/subjective.ts";

export interface Layers {
  /** Live under every enforcement setting. */
  floor: readonly Guardrail[];
  /** Objective rules that `off` skips. */
  discretionary: readonly Guardrail[];
  /** Runs only on what the objective rules pass. */
  subjective: readonly Guardrail[];
}

export const LAYERS: Layers = {
  floor: [...CONTENT_FLOOR, ...SESSION_FLOOR],
  discretionary: [...CONTENT_DISCRETIONARY],
  subjective: SUBJECTIVE,
};
