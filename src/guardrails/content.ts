import type { Guardrail } from "../core/context.ts";

export const CONTENT_FLOOR: readonly Guardrail[] = [];
export const CONTENT_DISCRETIONARY: readonly Guardrail[] = [];
