import type { Guardrail } from "../core/context.ts";

export const SESSION_FLOOR: readonly Guardrail[] = [];
