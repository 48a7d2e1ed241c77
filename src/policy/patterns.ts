/**
 * Turns a path as a user writes it into globs for `matchesPath`. A folder covers what it holds, and `*.css` is at any
 * depth of the repo. With `wide`, which suits the lists that stop things, so is a bare name.
 */
export function globsOf(pattern: string, wide: boolean): string[] {
  const slashed = pattern.replaceAll("\\", "/").replace(/^\w:\//, "/");
  // Left bare, these four would be regex syntax.
  const written = slashed.replace(/(?<=.)\/+(\*\*)?$/, "").replace(/[()+|]/g, "\\$&");
  const name = written.replace(/^(\.\/|(\*\*\/)+)/, "");
  if (/^(\.|\*\*?|\/|)$/.test(name)) return ["**"];
  if (name === "~") return ["~/**"];
  const deep = written.startsWith("**/") || !written.includes("/") && (wide || written.startsWith("*"));
  // A leading `**` would also match the folders above the repo. A leading `/` may mean either root.
  const starts = deep ? [`*/**/${name}`, name] : name.startsWith("/") ? [name, name.slice(1)] : [name];
  const namesFiles = !wide && /\*\.[^/]*$/.test(pattern);
  const globs = namesFiles ? starts : starts.flatMap((start) => [start, `${start}/**`]);
  // An accented name may be stored either way.
  return [...new Set(globs.flatMap((glob) => [glob.normalize("NFC"), glob.normalize("NFD")]))];
}

/** The way back, for showing: one pattern became up to four globs. */
export function patternsOf(globs: readonly string[]): string[] {
  const all = new Set(globs);
  const isTwin = (glob: string) => all.has(`*/**/${glob}`) || glob.endsWith("/**") && all.has(glob.slice(0, -3));
  return globs.filter((glob) => !isTwin(glob)).map((glob) => glob.replace("*/**/", "**/"));
}
