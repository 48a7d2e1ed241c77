// @ts-types="npm:@types/picomatch@4.0.2"
import picomatch from "picomatch";

const compiled = new Map<string, RegExp>();

/** The longest plain run that every match must contain, so that most globs never need compiling. */
function keyword(glob: string): string {
  const runs = glob.replace(/\\.|\{.*\}|\[.*\]|[?*+@!]?\(.*\)/g, "*").split(/\/?\*\*\/?|[*?]/);
  return runs.reduce((longest, run) => run.length > longest.length ? run : longest);
}
const keywords = new Map<string, string>();

/** Case-sensitive. `*` stays within a name, `**` crosses folders, and both match dotfiles. */
export function matchesGlob(glob: string, path: string): boolean {
  if (!keywords.has(glob)) keywords.set(glob, keyword(glob));
  if (!path.includes(keywords.get(glob)!)) return false;
  if (!compiled.has(glob)) compiled.set(glob, picomatch.makeRe(glob, { dot: true, nonegate: true, windows: false }));
  return compiled.get(glob)!.test(path);
}
