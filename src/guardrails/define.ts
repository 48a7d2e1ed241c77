import type { SecurityObject } from "../core/action.ts";
import type { CanonicalPath } from "../core/canonical.ts";
import type { EvalContext, Guardrail } from "../core/context.ts";
import type { Effect } from "../core/effects.ts";
import { type Finding, guardrailResult } from "../core/result.ts";
import { matchesPath } from "../policy/paths.ts";

/** `about` is the path that the finding concerns, which a policy exception may name. */
export type Objection = Finding & { about?: CanonicalPath };

function isExcepted(objection: Objection, action: SecurityObject, { policy, place }: EvalContext): boolean {
  return objection.verdict === "AUTH" &&
    policy.exceptions.some(({ rule, path, command }) =>
      rule === objection.rule &&
      (command !== undefined
        ? command === action.command?.trim()
        : path !== undefined && objection.about !== undefined && matchesPath([path], objection.about, place))
    );
}

/** Runs guardrails only on an action with one of these effects. Naming one inside a function defers its loading. */
export function onEffects(kinds: readonly Effect["kind"][], ...guardrails: (() => Guardrail)[]): Guardrail[] {
  return guardrails.map((guardrail) => (action, context) =>
    action.effects.some(({ kind }) => kinds.includes(kind)) ? guardrail()(action, context) : []
  );
}

/** Makes a guardrail that reads the policy's exceptions, so that an excepted question is never raised at all. */
export function guardrail(object: (action: SecurityObject, context: EvalContext) => Iterable<Objection>): Guardrail {
  return (action, context) =>
    [...object(action, context)].filter((objection) => !isExcepted(objection, action, context)).map(guardrailResult);
}
