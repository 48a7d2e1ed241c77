/**
 * Turns a path as a user writes it into globs for `matchesPath`. A folder covers what it holds. `*.css` is at any depth
 * of the repo, and so is a bare name if `anywhere`, which suits the lists that stop things.
 */
export function globsOf(pattern: string, anywhere: boolean): string[] {
  const written = pattern.replaceAll("\\", "/").replace(/(?<=[^~])\/+(\*\*)?$/, "").replace(/[()]/g, "\\$&");
  const name = written.replace(/^(\.\/|(\*\*\/)+)/, "");
  if (/^(\.|\*\*?|\/|)$/.test(name)) return ["**"];
  const deep = written.startsWith("**/") || !written.includes("/") && (anywhere || written.startsWith("*"));
  // Not a leading `**`, which would also match the folders above the repo.
  const starts = /^~(\/(\*\*)?)?$/.test(name)
    ? ["~/**"]
    : deep
    ? [name, `*/**/${name}`]
    : /^\w:\//.test(name)
    ? [`/${name.slice(1)}`]
    : name.startsWith("/")
    ? [name, name.slice(1)]
    : [name];
  return /\*\.[^/]*$/.test(name) ? starts : starts.flatMap((start) => [start, `${start}/**`]);
}
