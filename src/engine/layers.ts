import type { Guardrail } from "../core/context.ts";
import { commandRules } from "../guardrails/commands.ts";
import { onEffects } from "../guardrails/define.ts";
import { bulkDeletes, lostFiles } from "../guardrails/deletes.ts";
import { destinations } from "../guardrails/destinations.ts";
import { exfiltration } from "../guardrails/exfiltration.ts";
import { outsideRepo, protectedPaths } from "../guardrails/paths.ts";
import { roleBoundary, roleScopes } from "../guardrails/role.ts";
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
  floor: [
    ...onEffects(["read", "write", "delete"], () => protectedPaths, () => roleBoundary),
    ...onEffects(["delete"], () => lostFiles),
    ...onEffects(["send"], () => exfiltration, () => destinations),
    commandRules,
    ...CONTENT_FLOOR,
    ...SESSION_FLOOR,
  ],
  discretionary: [
    ...onEffects(["read", "write", "delete"], () => roleScopes),
    ...onEffects(["write"], () => outsideRepo),
    ...onEffects(["delete"], () => bulkDeletes),
    ...CONTENT_DISCRETIONARY,
  ],
  subjective: SUBJECTIVE,
};
