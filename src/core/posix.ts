/**
 * Paths with forward slashes. A test holds these equal to `node:path`, which current Deno takes 9 ms to load, and whose
 * ports take a hook half a millisecond to compile.
 */
export function isAbsolute(spelled: string): boolean {
  return /^(\w:)?\//.test(spelled);
}

function withoutFinalSlashes(path: string): string {
  let end = path.length;
  while (path[end - 1] === "/") end--;
  return path.slice(0, end);
}

export function basename(path: string): string {
  const trimmed = withoutFinalSlashes(path);
  return trimmed.slice(trimmed.lastIndexOf("/") + 1);
}

export function dirname(path: string): string {
  const slash = withoutFinalSlashes(path).lastIndexOf("/");
  return slash > 0 ? path.slice(0, slash) : path[0] === "/" ? "/" : ".";
}

export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 && name !== ".." ? name.slice(dot) : "";
}

export function join(...parts: string[]): string {
  const path = parts.filter(Boolean).join("/");
  const top = path[0] === "/" ? "/" : "";
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== "." && !(name === ".." && top)) names.push(name);
  }
  const joined = top + names.join("/") || ".";
  return path.endsWith("/") && joined !== "/" ? `${joined}/` : joined;
}

export function resolve(folder: string, spelled: string): string {
  return join(isAbsolute(spelled) ? "" : folder, spelled).replace(/([^:])\/$/, "$1");
}
