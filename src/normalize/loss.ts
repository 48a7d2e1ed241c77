import { below, canonicalize } from "../core/canonical.ts";
import type { DeleteEffect, Loss } from "../core/effects.ts";
import type { World } from "../core/world.ts";
import { isListed, isSecretStore } from "../policy/paths.ts";

const MAX_PATHSPECS = 200;

/** Absolute paths, by what git says of them. An ignored folder stands for all that it holds. */
export interface Changes {
  edited: string[];
  untracked: string[];
  ignored: string[];
}

function records(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

export function gitRoot(dir: string, world: World): string | undefined {
  return dir === world.place.root ? dir : world.git(dir, ["rev-parse", "--show-toplevel"])?.trimEnd();
}

export function trackedFiles(dir: string, pathspecs: readonly string[], world: World): string[] | undefined {
  const output = world.git(dir, ["ls-files", "-z", "--", ...pathspecs]);
  return output === undefined ? undefined : records(output).map((path) => `${dir}/${path}`);
}

export function changes(dir: string, pathspecs: readonly string[], world: World): Changes | undefined {
  const root = gitRoot(dir, world);
  // Looking inside a submodule would run what that repo configures.
  const options = ["--porcelain", "-z", "-uall", "--ignored=matching", "--no-renames", "--ignore-submodules=all"];
  const output = root && world.git(dir, ["status", ...options, "--", ...pathspecs]);
  if (output === undefined) return undefined;
  const marked = (mark: RegExp) =>
    records(output).filter((record) => mark.test(record)).map((record) =>
      `${root}/${record.slice(3).replace(/\/$/, "")}`
    );
  return { edited: marked(/^(?! D|D )[^?!]/), untracked: marked(/^\?/), ignored: marked(/^!/) };
}

/** How many of these ignored paths are, or directly hold, a key or a database. */
export function countIrreplaceable(ignored: readonly string[], world: World): number {
  const { place, files } = world;
  return ignored.slice(0, 1000).map((path) => canonicalize(path, "/", world, true))
    .filter((path) => !isListed("generated", path, place))
    .flatMap((
      path,
    ) => [
      path,
      ...(files.list(path.absolute) ?? []).slice(0, 100).map(({ name }) =>
        canonicalize(name, path.absolute, world, true)
      ),
    ])
    .filter((path) => isSecretStore(path, place) || isListed("databases", path, place)).length;
}

/** Fills in what each delete inside the repo would lose, asking git once for them all. */
export function weighLosses(deletes: readonly DeleteEffect[], world: World): void {
  const { root } = world.place;
  const weighed = deletes.filter(({ target, exists, moved }) => target.relative && exists && !moved);
  if (weighed.length === 0) return;
  const pathspecs = weighed.length > MAX_PATHSPECS ? [] : weighed.map(({ target }) => `:(literal)${target.relative}`);
  const found = changes(root, pathspecs, world);
  const tracked = found && trackedFiles(root, pathspecs, world);
  const losses = new Map<string, { files: string[]; edited: string[]; untracked: string[]; ignored: string[] }>();
  for (const { target } of weighed) losses.set(target.absolute, { files: [], edited: [], untracked: [], ignored: [] });
  const assign = (paths: readonly string[], list: "files" | keyof Changes) => {
    for (const path of paths) {
      for (let at = path; at.length > root.length; at = at.slice(0, at.lastIndexOf("/"))) {
        losses.get(at)?.[list].push(path);
      }
    }
  };
  if (found && tracked) {
    assign([...tracked.filter((path, n) => n > 1000 || world.files.kind(path)), ...found.untracked], "files");
    for (const list of ["edited", "untracked", "ignored"] as const) assign(found[list], list);
  }
  for (const effect of weighed) {
    const { target } = effect;
    const { files, edited, untracked, ignored } = losses.get(target.absolute)!;
    const named = target.certainty === "literal" && world.files.kind(target.absolute) !== "folder";
    const loss: Loss = {
      files,
      edited,
      untracked: named ? [] : untracked,
      irreplaceable: countIrreplaceable(ignored, world),
    };
    // Git reports nothing from inside a repo within the repo, which has work of its own.
    const isNested = !isListed("generated", target, world.place) && insideNestedRepo(target.absolute, world);
    if (found && tracked && !isNested) effect.loss = loss;
    else if (named) effect.loss = { ...loss, files: [target.absolute] };
    else if (isListed("generated", target, world.place)) effect.loss = loss;
  }
}

function insideNestedRepo(path: string, { place, files }: World): boolean {
  for (let at = path; below(place.root, at); at = at.slice(0, at.lastIndexOf("/"))) {
    if (files.kind(at) === "folder" && files.kind(`${at}/.git`)) return true;
  }
  return false;
}
