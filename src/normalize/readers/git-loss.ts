import { effectsOf } from "../../core/effects.ts";
import { plural } from "../../core/text.ts";
import type { BuiltInRule } from "../../policy/programs.ts";
import { isKnown, literal, type Value } from "../../shell/value.ts";
import { flagValue, hasFlag } from "../arguments.ts";
import { type Command, inFolder } from "../command.ts";
import { changes, countIrreplaceable, trackedFiles } from "../loss.ts";

/** How much a command would lose: 0 only where git shows that it is nothing, undefined where it cannot tell. */
type Weigher = (command: Command, dir: string) => number | undefined;

const texts = (values: Value[]) => values.map(({ text }) => text);

function editedIn(pathspecs: string[], { out: { world, effects, budget } }: Command, dir: string): number | undefined {
  const tracked = budget.halfSpent ? undefined : trackedFiles(dir, pathspecs, world, ["--error-unmatch"]);
  // What this very call writes first is not on disk yet.
  const written = effectsOf(effects, "write").some(({ target, exists }) =>
    exists && tracked?.includes(target.absolute)
  );
  return tracked && !written ? changes(dir, pathspecs, world)?.edited.length : undefined;
}

const WEIGHERS: Record<string, Weigher> = {
  edits: (command, dir) => editedIn([], command, dir),
  paths: (command, dir) => command.operands.length > 0 ? editedIn(texts(command.operands), command, dir) : undefined,
  reset: (command, dir) =>
    texts(command.operands).every((text) => text === "HEAD") ? editedIn([], command, dir) : undefined,
  checkout(command, dir) {
    const { operands, dashes, out } = command;
    if (hasFlag(command, "--pathspec-from-file")) return undefined;
    const isPath = (operand: Value) =>
      operand.glob || out.targets(operand, { cwd: dir }).some(({ absolute }) => out.world.files.kind(absolute));
    const named = operands.filter(({ text }, n) =>
      !(command.doubtful.has(operands[n]) && /^(direct|inherit|on-demand)$/.test(text))
    );
    const paths = dashes !== undefined ? operands.slice(dashes) : named[0] && isPath(named[0]) ? named : named.slice(1);
    if (paths.length > 0) return editedIn(texts(paths), command, dir);
    return hasFlag(command, "-f", "--force") ? editedIn([], command, dir) : 0;
  },
  untracked(command, dir) {
    const { world } = command.out;
    const found = changes(dir, command.operands.length ? texts(command.operands) : ["."], world);
    if (!found) return undefined;
    const ignored = hasFlag(command, "-x", "-X") ? countIrreplaceable(found.ignored, world) : 0;
    return ignored + (hasFlag(command, "-X") ? 0 : found.untracked.length);
  },
  /** Commits that only these branches hold. */
  commits({ operands, out }, dir) {
    const branches = texts(operands);
    const others = [...branches.map((branch) => `--exclude=${branch}`), "--branches", "--remotes", "--tags"];
    const count = out.world.git(dir, [
      "rev-list",
      "--count",
      ...branches.map((branch) => `refs/heads/${branch}`),
      "--not",
      ...others,
      "--",
    ]);
    return count === undefined ? undefined : Number(count);
  },
};

/** Raises a rule about discarding work, unless git shows that nothing would be lost. */
export function recordDiscard(rule: BuiltInRule, command: Command): void {
  const { out, scope, operands } = command;
  const cwd = inFolder(command).scope.cwd;
  const elsewhere = flagValue(command, "--git-dir", "--work-tree") ?? scope.variables.GIT_DIR ??
    scope.variables.GIT_WORK_TREE;
  for (const dir of new Set([cwd, cwd === scope.cwd && scope.fallbackCwd || cwd])) {
    const [{ zone, absolute, certainty }] = out.targets(literal(dir), scope);
    const visible = certainty === "literal" && !scope.remote && !elsewhere;
    if (visible && zone === "temp") continue;
    const blind = !visible || !operands.every(isKnown);
    // With nothing to look at, a weigher gets a folder where git fails, and can only go by the arguments.
    const lost = WEIGHERS[rule.loses!]?.(command, blind ? "/dev/null" : absolute);
    if (lost === 0) continue;
    const noun = rule.loses === "commits" ? "commit" : "file";
    out.rule(rule, lost === undefined ? undefined : `loses ${plural(lost, noun)} that git could not bring back`);
  }
}
