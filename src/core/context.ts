import type { SecurityObject } from "./action.ts";
import type { Policy } from "./policy.ts";
import type { GuardrailResult } from "./result.ts";
import type { SessionFacts } from "./session.ts";
import type { Place } from "./world.ts";

export interface EvalContext {
  readonly place: Place;
  readonly policy: Policy;
  readonly session: SessionFacts;
  /** Absolute paths for which an elevation lifts `role_out_of_scope`. */
  readonly elevated: ReadonlySet<string>;
  /** Milliseconds since the epoch. */
  readonly now: number;
}

/** Facts in, results out: no I/O, clock or parsing. No results means PASS. */
export type Guardrail = (action: SecurityObject, context: EvalContext) => readonly GuardrailResult[];
