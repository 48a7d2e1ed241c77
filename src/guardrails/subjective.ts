import type { Guardrail } from "../core/context.ts";

export const SUBJECTIVE: readonly Guardrail[] = [];
