import { canonicalize } from "../core/canonical.ts";
import type { Certainty, Target } from "../core/effects.ts";
import { matchesGlob } from "../core/glob.ts";
import type { World } from "../core/world.ts";
import { isListed } from "../policy/paths.ts";
import { UNKNOWN } from "../shell/value.ts";

const MAX_PATTERN = 512;
/** Judging a match costs about as much as listing this many entries. */
const ENTRIES_PER_MATCH = 8;
const IS_PATTERN = /[*?[(]/;

export function target(path: string, cwd: string, world: World, certainty: Certainty, keepLink = false): Target {
  return { ...canonicalize(path, cwd, world, keepLink), certainty };
}

/** The folders of a path up to its first unknown or patterned name. */
export function knownFolder(path: string, glob = false): string {
  const names = path.split("/");
  const first = names.findIndex((name) => name.includes(UNKNOWN) || (glob && IS_PATTERN.test(name)));
  return names.slice(0, first < 0 ? undefined : first).join("/") + "/";
}

/** What an absolute pattern matches on disk, or undefined if that would look at more entries than the call has left. */
export function expandGlob(
  pattern: string,
  world: World,
  budget: { left: number; listed: Set<string> },
): string[] | undefined {
  if (pattern.length > MAX_PATTERN || pattern.split("*").length > 12) return undefined;
  const [top, ...names] = pattern.split("/").filter((name, n) => name !== "" || n === 0);
  const entries = (folder: string) => {
    const found = budget.left > 0 ? world.files.list(folder + "/") ?? [] : [];
    // A folder that was listed before is only looked through again.
    budget.left -= (found.length + 1) / (budget.listed.has(folder) ? 10 : 1);
    budget.listed.add(folder);
    return found;
  };
  let paths = [top];
  names.forEach((name, n) => {
    if (name === "**") {
      // Grows as it is walked. Generated folders can be huge, and hold nothing to lose.
      for (const folder of paths) {
        for (const { name, kind } of entries(folder)) {
          const path = `${folder}/${name}`;
          const walked = kind === "folder" && name !== ".git" &&
            !isListed("generated", canonicalize(path, "/", world), world.place);
          if (walked) paths.push(path);
        }
      }
    } else if (IS_PATTERN.test(name)) {
      // `find`, unlike the shell, lets a star match a leading dot.
      const hidden = name.startsWith(".") || names[n - 1] === "**";
      const matches = (entry: string) => entry === name || ((hidden || entry[0] !== ".") && matchesGlob(name, entry));
      paths = paths.flatMap((folder) =>
        entries(folder).filter((entry) => matches(entry.name)).map((entry) => `${folder}/${entry.name}`)
      );
    } else paths = paths.map((folder) => `${folder}/${name}`).filter((path) => world.files.kind(path));
  });
  budget.left -= paths.length * ENTRIES_PER_MATCH;
  return budget.left > 0 ? paths : undefined;
}
