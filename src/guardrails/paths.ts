import { below } from "../core/canonical.ts";
import type { EvalContext } from "../core/context.ts";
import { type DeleteEffect, effectsOf, type ReadEffect, type WriteEffect } from "../core/effects.ts";
import { type Access, isListed, matchesPath, PATH_RULES } from "../policy/paths.ts";
import { guardrail, type Objection } from "./define.ts";

type FileEffect = ReadEffect | WriteEffect | DeleteEffect;

function accesses(effect: FileEffect): Access[] {
  if (effect.kind === "read") return effect.secret ? ["read", "reveal"] : ["read"];
  if (effect.kind === "write") return effect.exists && !effect.keeps ? ["write", "replace"] : ["write"];
  return effect.exists || effect.target.zone === "outside" ? ["delete", "remove"] : ["delete"];
}

/** Doberman's own files, wherever this installation keeps them. */
function isOwn(effect: FileEffect, { place }: EvalContext): boolean {
  const { absolute, certainty } = effect.target;
  if (below(place.configDir, absolute, true) !== null) return true;
  if (effect.kind === "read") return false;
  const sweeps = effect.kind === "delete" && certainty !== "unknown";
  return absolute === place.executable ||
    (sweeps && [place.configDir, place.executable].some((own) => below(absolute, own) !== null));
}

function* objections(effect: FileEffect, context: EvalContext): Iterable<Objection> {
  const { target: about } = effect;
  const { place, policy } = context;
  if (isOwn(effect, context)) {
    const explanation = "The path holds Doberman's key, factors or executable.";
    yield {
      rule: "path.doberman-own",
      verdict: "BLOCK",
      risk: "critical",
      reason: "protected_path_blocked",
      explanation,
    };
  }
  if (matchesPath(policy.blockedPaths, about, place)) {
    const explanation = "The policy protects this path.";
    yield {
      rule: "policy.protected-path",
      verdict: "BLOCK",
      risk: "high",
      reason: "policy_source_blocked",
      explanation,
    };
  }
  if (matchesPath(policy.sensitivePaths, about, place)) {
    const explanation = "The policy marks this path as sensitive.";
    yield {
      rule: "policy.sensitive-path",
      verdict: "AUTH",
      risk: "high",
      reason: "policy_source_sensitive",
      explanation,
      about,
    };
  }
  // Changing a scratch copy of a project harms nobody.
  if (about.zone === "temp" && effect.kind !== "read") return;
  const ways = accesses(effect);
  for (const { id, on, paths, except, ...ruling } of PATH_RULES) {
    const applies = on.some((way) => ways.includes(way)) && isListed(paths, about, place) &&
      !(except && isListed(except, about, place));
    if (applies) yield { rule: id, ...ruling, about };
  }
}

export const protectedPaths = guardrail(function* ({ effects }, context) {
  for (const effect of effectsOf(effects, "read", "write", "delete")) yield* objections(effect, context);
});

export const outsideRepo = guardrail(function* ({ effects }, { place }) {
  for (const { target } of effectsOf(effects, "write")) {
    if (target.zone !== "outside" || isListed("host-notes", target, place)) continue;
    yield {
      rule: "path.outside-repo",
      verdict: "AUTH",
      risk: "medium",
      reason: "sensitive_path_access",
      explanation: "The write lands outside the repo.",
      safer: "Write inside the repo or a temp folder.",
      about: target,
    };
  }
});
