import type { Algebra, BlastRadius, Provenance, Reversibility, SecurityObject } from "../core/action.ts";
import { below, type CanonicalPath } from "../core/canonical.ts";
import type { EvalContext } from "../core/context.ts";
import { type DeleteEffect, type Effect, effectsOf, type Origin, type SendEffect } from "../core/effects.ts";
import type { Policy } from "../core/policy.ts";
import type { SessionFacts } from "../core/session.ts";
import { highest, type Risk, RISKS } from "../core/verdict.ts";
import type { Place } from "../core/world.ts";
import { isTrustedHost } from "../policy/hosts.ts";
import { matchesPath } from "../policy/paths.ts";

/** Under the home folder. Not Desktop or Downloads, from where people hand files to their agent. */
const PERSONAL =
  /^(documents|pictures|movies|videos|dropbox|onedrive[^/]*|library\/(mail|messages|mobile documents)|\.(mozilla|thunderbird|\w+_history))(?=\/|$)/;

export function holdsSecret(origins: readonly Origin[] = []): boolean {
  return origins.some((origin) => origin === "secret" || origin === "secret-variable" || origin === "environment");
}

export function readsSecretStore(effects: readonly Effect[]): boolean {
  return effects.some((effect) => effect.kind === "read" && effect.secret);
}

/** Something goes that is not scratch, not build output, and does not live on under another name. */
export function destroys({ target, exists, moved, loss }: DeleteEffect): boolean {
  return exists && !moved && target.zone !== "temp" && (!loss || loss.files.length + loss.irreplaceable > 0);
}

function capabilityOf(effects: readonly Effect[]): Algebra["capability"] {
  const has = (kind: Effect["kind"]) => effects.some((effect) => effect.kind === kind);
  if (has("discard") || has("destroy-remote") || effectsOf(effects, "delete").some(({ moved }) => !moved)) {
    return "delete";
  }
  if (has("send")) return "send";
  if (has("hazard")) return "configure";
  if (has("write")) return "mutate";
  if (has("execute") || has("opaque")) return "execute";
  return has("read") ? "read" : "other";
}

function targetClassOf(effects: readonly Effect[]): Algebra["targetClass"] {
  const sends = effectsOf(effects, "send");
  if (readsSecretStore(effects) || sends.some(({ external, origins }) => external && holdsSecret(origins))) {
    return "secret";
  }
  if (effectsOf(effects, "read", "write", "delete").length > 0) return "internal";
  return sends.length > 0 && !sends.some(({ upload }) => upload) ? "public" : "unknown";
}

function destinationClassOf(sends: readonly SendEffect[], policy: Policy): Algebra["destinationClass"] {
  const external = sends.filter((send) => send.external);
  if (external.length === 0) return sends.length > 0 ? "internal" : "none";
  const known = ({ destination: { scope, host } }: SendEffect) => scope === "implied" || isTrustedHost(host, policy);
  return external.every(known) ? "known_external" : "unknown_external";
}

/** Counts what is changed; reading many files harms none of them. */
function blastRadiusOf(effects: readonly Effect[]): BlastRadius {
  const changed = new Map<string, number>();
  for (const effect of effectsOf(effects, "write", "delete")) {
    if (effect.target.zone === "temp" || (effect.kind === "delete" && !destroys(effect))) continue;
    const files = effect.kind === "delete" ? effect.loss?.files.length : undefined;
    if (files === undefined && effect.target.certainty !== "literal") return "unknown";
    changed.set(effect.target.absolute, files ?? 1);
  }
  if (effects.length === 0 || effectsOf(effects, "discard", "destroy-remote", "opaque").length > 0) return "unknown";
  const count = [...changed.values()].reduce((sum, files) => sum + files, 0);
  return count <= 1 ? "single" : count <= 5 ? "few" : count <= 50 ? "many" : "mass";
}

function reversibilityOf(effects: readonly Effect[]): Reversibility {
  const lost = effectsOf(effects, "discard", "destroy-remote").length > 0 ||
    effectsOf(effects, "delete").some(destroys);
  if (lost) return "low";
  const looks = (effect: Effect) => effect.kind === "read" || (effect.kind === "send" && !effect.upload);
  return effects.length > 0 && effects.every(looks) ? "high" : "medium";
}

function riskOf(effect: Effect): Risk {
  if ("ruling" in effect) return effect.ruling.risk;
  if (effect.kind === "read") return effect.secret ? "high" : "low";
  if (effect.kind === "delete") return destroys(effect) ? "medium" : "low";
  return effect.kind === "send" && effect.external && effect.upload ? "medium" : "low";
}

/** From the call alone. `situate` adds what the session and the user's folders tell. */
export function classify(
  effects: readonly Effect[],
  policy: Policy,
): Pick<SecurityObject, "risk" | "reversibility" | "algebra"> {
  const targetClass = targetClassOf(effects);
  const blastRadius = blastRadiusOf(effects);
  const unknowns = [targetClass, blastRadius].filter((value) => value === "unknown").length;
  return {
    risk: highest(RISKS, effects.map(riskOf)),
    reversibility: reversibilityOf(effects),
    algebra: {
      capability: capabilityOf(effects),
      targetClass,
      destinationClass: destinationClassOf(effectsOf(effects, "send"), policy),
      blastRadius,
      provenance: "unknown",
      confidence: [0.9, 0.6, 0.2][unknowns],
    },
  };
}

/** The personal folder that holds a path, unless the repo is in there too. */
export function personalFolder({ absolute, zone }: CanonicalPath, { home, root }: Place): string | undefined {
  const folderOf = (path: string) => PERSONAL.exec(below(home, path, true)?.toLowerCase() ?? "")?.[0];
  const folder = zone === "outside" ? folderOf(absolute) : undefined;
  return folder && folder !== folderOf(root) ? folder : undefined;
}

export function provenanceOf({ injected, untrusted }: SessionFacts): Provenance {
  return injected ? "untrusted_data" : untrusted ? "mixed" : "trusted_instruction";
}

export function situate(
  { algebra, effects }: SecurityObject,
  { place, policy, session }: Pick<EvalContext, "place" | "policy" | "session">,
): Algebra {
  const sensitive = algebra.targetClass !== "secret" &&
    effectsOf(effects, "read").some(({ target }) =>
      personalFolder(target, place) || matchesPath(policy.sensitivePaths, target, place)
    );
  return {
    ...algebra,
    targetClass: sensitive ? "sensitive" : algebra.targetClass,
    provenance: provenanceOf(session),
  };
}
