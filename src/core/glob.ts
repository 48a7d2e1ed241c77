// @ts-types="npm:@types/picomatch@4.0.2"
import picomatch from "picomatch";

const compiled = new Map<string, RegExp>();

/** The longest plain run that every match must contain, so that most globs never need compiling. */
export function keyword(glob: string): string {
  const runs = glob.replace(/\\.|\{.*\}|\[.*\]|[?*+@!]?\(.*\)/g, "*").split(/\/?\*\*\/?|[*?]/);
  return runs.reduce((longest, run) => run.length > longest.length ? run : longest);
}
const keywords = new Map<string, string>();

/** Case-sensitive. `*` stays within a name, `**` crosses folders, and both match dotfiles. */
export function matchesGlob(glob: string, path: string): boolean {
  if (!keywords.has(glob)) keywords.set(glob, keyword(glob));
  if (!path.includes(keywords.get(glob)!)) return false;
  if (!compiled.has(glob)) {
    compiled.set(glob, picomatch.makeRe(glob, { dot: true, nonegate: true, windows: false }));
  }
  return compiled.get(glob)!.test(path);
}

/** `*` matches any text and `?` any character. Never backtracks more than once per star. */
export function wildcard(pattern: string, text: string): boolean {
  let [p, t, star, resume] = [0, 0, -1, 0];
  while (t < text.length) {
    if (pattern[p] === "*") [star, resume] = [p++, t];
    else if (pattern[p] === "?" || pattern[p] === text[t]) [p, t] = [p + 1, t + 1];
    else if (star >= 0) [p, t] = [star + 1, ++resume];
    else return false;
  }
  return /^\**$/.test(pattern.slice(p));
}
