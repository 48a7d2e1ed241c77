import { effectsOf } from "../core/effects.ts";
import { guardrail } from "./define.ts";

/** What a command rule, built in or the user's own, said about a command. */
export const commandRules = guardrail(({ effects }) =>
  effectsOf(effects, "discard", "destroy-remote", "opaque", "hazard").map(({ ruling }) => ruling)
);
