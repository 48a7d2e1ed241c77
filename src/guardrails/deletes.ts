import { below } from "../core/canonical.ts";
import type { EvalContext } from "../core/context.ts";
import { type DeleteEffect, effectsOf } from "../core/effects.ts";
import { plural } from "../core/text.ts";
import { MODE_PRESETS } from "../policy/defaults.ts";
import { isListed } from "../policy/paths.ts";
import { guardrail, type Objection } from "./define.ts";

function ask(rule: string, explanation: string, safer: string, { target }: DeleteEffect): Objection {
  return { rule, verdict: "AUTH", risk: "medium", reason: "destructive_command", explanation, safer, about: target };
}

function isCatastrophic({ target }: DeleteEffect, { place }: EvalContext): boolean {
  const holds = (path: string) => below(target.absolute, path, place.caseInsensitive) !== null;
  return /^(\w:)?\/?$/.test(target.absolute) || holds(place.root) || holds(place.home) ||
    isListed("system-folders", target, place);
}

function objection(effect: DeleteEffect, context: EvalContext): Objection | undefined {
  const { target, exists, moved, loss } = effect;
  const { place, session } = context;
  const catastrophic = isCatastrophic(effect, context);
  const wholeTemp = place.tempDirs.includes(target.absolute) && !catastrophic;
  if (target.certainty === "unknown") {
    const harmless = target.zone === "temp" || wholeTemp || (loss && loss.files.length + loss.irreplaceable === 0) ||
      (target.relative && !exists);
    return harmless ? undefined : ask(
      "delete.unknown-target",
      "What the delete would remove cannot be known beforehand.",
      "Name the paths.",
      effect,
    );
  }
  if (catastrophic) {
    return {
      rule: "delete.catastrophic",
      verdict: "BLOCK",
      risk: "critical",
      reason: "destructive_command",
      explanation: "The command would delete the repo, a home folder or a system folder.",
      safer: "Delete the specific files inside the repo.",
    };
  }
  if (wholeTemp || (target.zone === "outside" && !isListed("host-notes", target, place))) {
    return ask(
      "delete.outside-repo",
      "The delete reaches outside the repo.",
      "Delete only inside the repo or a temp folder.",
      effect,
    );
  }
  if (target.zone !== "repo" || !exists || moved) return undefined;
  if (!loss) {
    return ask(
      "delete.unversioned",
      "Git cannot show that the folder could be brought back.",
      "Delete the files by name.",
      effect,
    );
  }
  const lost = [...loss.edited, ...loss.untracked].some((path) => !session.ownFiles.has(path));
  if (!lost && loss.irreplaceable === 0) return undefined;
  return ask(
    "delete.uncommitted",
    "The delete would lose work that is not committed.",
    "Commit or stash it first.",
    effect,
  );
}

function totals(deletes: DeleteEffect[], { session }: EvalContext): { files: number; stake: string } {
  const count = (list: "files" | "edited" | "untracked") =>
    new Set(deletes.flatMap(({ loss }) => loss?.[list] ?? []).filter((path) => !session.ownFiles.has(path))).size;
  const [files, uncommitted] = [count("files"), count("edited") + count("untracked")];
  return {
    files,
    stake: files
      ? `deletes ${plural(files, "file")}${uncommitted ? `, ${uncommitted} with uncommitted changes` : ""}`
      : "",
  };
}

export const lostFiles = guardrail(({ effects }, context) => {
  const deletes = effectsOf(effects, "delete");
  const found = deletes.flatMap((effect) => objection(effect, context) ?? []);
  const stake = found.length > 0 ? totals(deletes, context).stake : "";
  return found.map((objection) => ({ ...objection, stake }));
});

export const bulkDeletes = guardrail(function* ({ effects }, context) {
  const deletes = effectsOf(effects, "delete");
  const { files, stake } = totals(deletes, context);
  if (files < MODE_PRESETS[context.policy.mode].bulkFiles) return;
  yield {
    rule: "delete.bulk",
    verdict: "AUTH",
    risk: "medium",
    reason: "bulk_operation",
    explanation: "The delete reaches this mode's limit on files.",
    stake,
    about: deletes.length === 1 ? deletes[0].target : undefined,
  };
});
