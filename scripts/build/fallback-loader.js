/**
 * The only module of an executable on the fallback runtime. It runs the bundle's chunks, in AMD form, from the
 * executable's own bytes. `chunks` gives each one's place; `builtins` are the `node:` modules that are loaded already.
 */
export function start(chunks, builtins) {
  // Kept open, so that a long-lived process is not affected by an upgrade.
  const executable = Deno.openSync(Deno.execPath());
  const modules = new Map(Object.entries(builtins));

  async function run(id) {
    const [offset, length] = chunks[id];
    const bytes = new Uint8Array(length);
    executable.seekSync(offset, Deno.SeekMode.Start);
    for (let read = 0; read < length;) read += executable.readSync(bytes.subarray(read));
    const definition = new Function("define", `"use strict";return ${new TextDecoder().decode(bytes)}`)((...all) =>
      all
    );
    const factory = definition.pop();
    const own = { exports: {}, require: ([id], resolve, reject) => Promise.resolve(load(id)).then(resolve, reject) };
    factory(...await Promise.all((definition[0] ?? []).map((id) => own[id] ?? load(id))));
    return own.exports;
  }

  function load(id) {
    if (!modules.has(id)) modules.set(id, id.startsWith("node:") ? import(id) : run(id));
    return modules.get(id);
  }

  load("./main");
}
