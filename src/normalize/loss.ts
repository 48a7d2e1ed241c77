import { below, canonicalize, type CanonicalPath } from "../core/canonical.ts";
import type { DeleteEffect } from "../core/effects.ts";
import type { Policy } from "../core/policy.ts";
import { basename, dirname } from "../core/posix.ts";
import type { World } from "../core/world.ts";
import { isListed, isSecretStore, matchesPath } from "../policy/paths.ts";
import { target } from "./targets.ts";

const MAX_PATHSPECS = 200;
const MAX_LOOKED_AT = 1000;
const MAX_REPOS = 20;

/** Absolute paths, by what git says of them. An ignored folder stands for all that it holds. */
export interface Changes {
  edited: string[];
  untracked: string[];
  ignored: string[];
}

function records(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

function gitRoot(dir: string, world: World): string | undefined {
  return world.files.kind(`${dir}/.git`) ? dir : world.git(dir, ["rev-parse", "--show-toplevel"])?.trimEnd();
}

export function trackedFiles(
  dir: string,
  pathspecs: readonly string[],
  world: World,
  options: string[] = [],
): string[] | undefined {
  const output = world.git(dir, ["ls-files", "-z", ...options, "--", ...pathspecs]);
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

/** How many of these ignored paths are, or directly hold, a key, a database or a repo. */
export function countIrreplaceable(ignored: readonly string[], world: World): number {
  const { place, files } = world;
  const withChildren = (path: CanonicalPath) => [
    path,
    ...(files.list(path.absolute) ?? []).slice(0, 100).map(({ name }) =>
      canonicalize(name, path.absolute, world, true)
    ),
  ];
  return ignored.slice(0, MAX_LOOKED_AT).map((path) => canonicalize(path, "/", world, true))
    .filter((path) => !isListed("generated", path, place)).flatMap(withChildren)
    .filter((path) =>
      isSecretStore(path, place) || isListed("databases", path, place) || files.kind(`${path.absolute}/.git`)
    )
    .length;
}

/** Asks one repo, once, about all the deletes inside it. */
function weighIn(root: string, deletes: DeleteEffect[], world: World): void {
  const pathspecs = deletes.length > MAX_PATHSPECS
    ? []
    : deletes.map(({ target }) => `:(literal)${below(root, target.absolute)}`);
  const found = changes(root, pathspecs, world);
  const tracked = found &&
    trackedFiles(root, pathspecs, world)?.filter((path, n) => n > MAX_LOOKED_AT || world.files.kind(path));
  // A tracked folder is a submodule, of which git says no more here than of an ignored one.
  const submodules = tracked?.slice(0, MAX_LOOKED_AT).filter((path) => world.files.kind(path) === "folder") ?? [];
  const lists = found && tracked &&
    { ...found, files: [...tracked, ...found.untracked], ignored: [...found.ignored, ...submodules] };
  const empty = () => ({
    files: [] as string[],
    edited: [] as string[],
    untracked: [] as string[],
    ignored: [] as string[],
  });
  const shares = new Map(deletes.map(({ target }) => [target.absolute, empty()]));
  for (const [list, paths] of Object.entries(lists ?? {}) as [keyof Changes, string[]][]) {
    for (const path of paths) {
      for (let at = path; at.length > root.length; at = dirname(at)) shares.get(at)?.[list].push(path);
    }
  }
  for (const effect of deletes) {
    const { absolute, certainty } = effect.target;
    const { files, edited, untracked, ignored } = shares.get(absolute)!;
    const named = certainty === "literal" && world.files.kind(absolute) !== "folder";
    const generated = isListed("generated", effect.target, world.place);
    const isRepo = !generated && (basename(absolute) === ".git" || world.files.kind(`${absolute}/.git`));
    if (!lists && !named && !generated) continue;
    effect.loss = {
      files: lists || !named ? files : [absolute],
      edited,
      untracked: named ? [] : untracked,
      irreplaceable: isRepo ? 1 : countIrreplaceable(ignored, world),
    };
  }
}

/** Fills in what each delete inside the repo would lose, by the submodule or worktree that holds it. */
export function weighLosses(deletes: readonly DeleteEffect[], world: World): void {
  const { place: { root }, files } = world;
  const byRepo = new Map<string, DeleteEffect[]>();
  for (const effect of deletes.filter(({ target, exists, moved }) => target.relative && exists && !moved)) {
    let repo = dirname(effect.target.absolute);
    while (repo.length > root.length && !files.kind(`${repo}/.git`)) repo = dirname(repo);
    if (byRepo.has(repo)) byRepo.get(repo)!.push(effect);
    else if (byRepo.size < MAX_REPOS) byRepo.set(repo, [effect]);
  }
  for (const [repo, effects] of byRepo) weighIn(repo, effects, world);
}

/** Deleting a folder deletes the files in it that a rule is about. They are weighed already, so they count as moved. */
export function guardedWithin(deletes: readonly DeleteEffect[], world: World, policy: Policy): DeleteEffect[] {
  const globs = [...policy.blockedPaths, ...policy.sensitivePaths, ...policy.role?.blocked ?? []];
  return deletes.flatMap(({ target, loss }) => loss?.files.filter((path) => path !== target.absolute) ?? [])
    .filter((path) => globs.length > 0 || /\.ya?ml$|jenkinsfile/i.test(path)).slice(0, 10 * MAX_LOOKED_AT)
    .map((path) => target(path, "/", world, "literal", true))
    .filter((target) => isListed("ci", target, world.place) || matchesPath(globs, target, world.place))
    .map((target) => ({ kind: "delete", target, exists: true, recursive: false, moved: true }));
}
