import { basename, dirname, isAbsolute, join } from "./posix.ts";
import type { Files, World } from "./world.ts";

declare const canonical: unique symbol;

/** Only `canonicalize` makes one, so no other spelling of a path can reach a rule. */
export interface CanonicalPath {
  readonly [canonical]: true;
  readonly absolute: string;
  /** From the repo root ("" for the root itself), or null outside the repo. */
  readonly relative: string | null;
  readonly zone: "repo" | "temp" | "outside";
}

const MAX_LINKS = 40;
const MAX_PATH = 4096;

/** The part of `path` below `folder` ("" for the folder itself), or null if it is elsewhere. */
export function below(folder: string, path: string, ignoreCase = false): string | null {
  const prefix = folder.endsWith("/") ? folder : folder + "/";
  const start = (path + "/").slice(0, prefix.length);
  const inside = ignoreCase ? start.toLowerCase() === prefix.toLowerCase() : start === prefix;
  return inside ? path.slice(prefix.length) : null;
}

/** Follows links as the kernel would, through dangling ones and on into files that are not made yet. */
function resolve(path: string, files: Files, links = { left: MAX_LINKS }): string {
  return files.realPath(path) ?? resolveByName(path, files, links);
}

function resolveByName(path: string, files: Files, links: { left: number }): string {
  const pending = path.split("/").reverse();
  let resolved = pending.pop() + "/";
  while (pending.length > 0) {
    const name = pending.pop()!;
    const next = name === ".." && /^\w:\/?$/.test(resolved) ? resolved : join(resolved, name);
    const link = links.left > 0 && files.kind(next) === "link" ? files.readLink(next) : undefined;
    if (link === undefined) resolved = files.realPath(next) ?? next;
    else {
      links.left--;
      resolved = resolve(isAbsolute(link) ? link : `${resolved}/${link}`, files, links);
    }
  }
  return resolved;
}

/** With `keepLink`, a final symlink names the link itself, as it does for `rm` and `mv`. */
export function canonicalize(path: string, cwd: string, world: World, keepLink = false): CanonicalPath {
  const { place, files } = world;
  // Windows ignores trailing dots and spaces in a name, and Git Bash spells C:\ as /c/.
  const spelled = place.windows || /^\w:\\/.test(path)
    ? path.replaceAll("\\", "/").replace(/^\/(\w)(?=\/|$)/, "$1:").replace(/([^/. ])[. ]+(?=\/|$)/g, "$1")
    : path;
  const full = (isAbsolute(spelled) ? spelled : `${cwd}/${spelled}`)
    .replace(/^\/+proc\/+(?:thread-)?self\/+(root|cwd)(?=\/|$)/, (_, link) => link === "cwd" ? cwd : "/");
  const absolute = full.length > MAX_PATH
    ? resolve(join(full).slice(0, MAX_PATH), files)
    : keepLink && !/\/\.{0,2}$/.test(full) && files.kind(full) === "link"
    ? join(resolve(dirname(full), files), basename(full))
    : resolve(full, files);
  const relative = below(place.root, absolute, place.caseInsensitive);
  // A home or a repo that sits inside a temp folder is not scratch, nor is what holds the repo.
  const scratch = (temp: string) =>
    below(temp, absolute) !== null && below(absolute, place.root) === null &&
    ![place.root, place.home].some((kept) =>
      below(temp, kept) !== null && below(kept, absolute, place.caseInsensitive) !== null
    );
  const zone = place.tempDirs.some(scratch) ? "temp" : relative !== null ? "repo" : "outside";
  return { absolute, relative: zone === "repo" ? relative : null, zone } as CanonicalPath;
}
