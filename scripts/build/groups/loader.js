/**
 * The executable's only module. It runs a program from `pack.ts`, whose texts stand one after the other in the file at
 * `path`. `offsets` gives the start of each, and the end of the last.
 */
function run(path, offsets) {
  // Kept open, so that a long-lived process is not affected by an upgrade.
  const file = Deno.openSync(path);
  const decoder = new TextDecoder();
  const [groups, builtins] = [[], {}];
  let evaluate;

  function read(n) {
    const bytes = new Uint8Array(offsets[n + 1] - offsets[n]);
    file.seekSync(offsets[n], Deno.SeekMode.Start);
    for (let filled = 0, count; filled < bytes.length; filled += count) {
      count = file.readSync(bytes.subarray(filled));
      if (!count) throw new Error("Part of its code is missing.");
    }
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

/** Only exit code 2 makes every host stop the call. */
export function start(path, offsets) {
  try {
    run(path, offsets);
  } catch (error) {
    console.error(`Doberman could not start. ${error.message} Install it again.`);
    Deno.exit(2);
  }
}
