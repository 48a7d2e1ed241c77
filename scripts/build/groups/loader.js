/**
 * The executable's only module. It runs a program from `pack.ts`, whose texts stand one after the other in the file at
 * `path`. `offsets` gives the start of each, and the end of the last.
 */
export function start(path, offsets) {
  // Kept open, so that a long-lived process is not affected by an upgrade.
  const file = Deno.openSync(path);
  const decoder = new TextDecoder();
  const [groups, builtins] = [[], {}];
  let evaluate;

  function read(n) {
    const bytes = new Uint8Array(offsets[n + 1] - offsets[n]);
    file.seekSync(offsets[n], Deno.SeekMode.Start);
    for (let filled = 0; filled < bytes.length;) filled += file.readSync(bytes.subarray(filled));
    return decoder.decode(bytes);
  }

  new Function("$$read", "$$group", "$$builtins", "$$import", "$$scope", read(0))(
    read,
    (n) => groups[n] ??= evaluate(read(n)),
    builtins,
    (names) => Promise.all(names.map(async (name) => builtins[name] ??= await import(name))),
    (inFirstGroup) => evaluate = inFirstGroup,
  );
}
