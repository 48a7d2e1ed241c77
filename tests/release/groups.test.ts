import assert from "node:assert/strict";
import { link } from "../../scripts/build/groups/link.ts";
import { pack } from "../../scripts/build/groups/pack.ts";
import { writeProgram } from "../../scripts/build/groups/program.ts";

const LONG = "é\\n".repeat(1000);

/** Written as the bundler writes its pieces, with what is easy to get wrong when names are moved apart. */
const PIECES = {
  "main.js": `
    import { a as count, b as bump, c as Shape, d as table, e as long, f as raw } from "./shared.js";
    var [first, { second = first - 1 }] = [1, {}], shadow = (count) => ({ count, first });
    function report(lazy) {
      bump();
      bump();
      return [count, second, shadow(7), new Shape().name, table.size, long.length, raw.length, lazy.default, lazy.base];
    }
    import("./lazy.js").then((lazy) => console.log(JSON.stringify(report(lazy))));`,
  "shared.js": `
    import { a as table } from "./library.js";
    var count = 0, Shape = class { name = describe\`shape\` }, long = "${LONG}", raw = String.raw\`${LONG}\`;
    function bump() { ({ count } = { count: count + 1 }) }
    function describe([word]) { return word.toUpperCase() }
    export { count as a, bump as b, Shape as c, table as d, long as e, raw as f };`,
  "library.js": `
    var table = new Set, unused = 1;
    for (let n = 0; n < 3; n++) table.add(n);
    export { table as a };`,
  "lazy.js": `
    import { basename as name } from "node:path";
    import { c as Shape } from "./shared.js";
    var base = name("/a/b"), make = () => new Shape().name;
    export default make();
    export { base };`,
};

const run = (main) => new Deno.Command(Deno.execPath(), { args: ["run", "--no-config", "-R", main] }).output();

async function output(main) {
  const { stdout, stderr } = await run(main);
  return new TextDecoder().decode(stdout) || new TextDecoder().decode(stderr);
}

async function withPieces(pieces, use) {
  const folder = Deno.makeTempDirSync();
  for (const [name, code] of Object.entries(pieces)) Deno.writeTextFileSync(`${folder}/${name}`, code);
  await use(`${folder}/main.js`, (keyOf) => {
    const program = pack(link(`${folder}/main.js`), { keyOf, wrap: (_, code) => `(${code})` });
    return writeProgram(program, `${folder}/packed`).main;
  }).finally(() => Deno.removeSync(folder, { recursive: true }));
}

Deno.test("a program does the same as its modules, however its statements are grouped", () =>
  withPieces(PIECES, async (main, packed) => {
    const expected = '[2,0,{"count":7,"first":1},"SHAPE",3,2000,3000,"SHAPE","b"]\n';
    assert.equal(await output(main), expected);
    for (const keyOf of [({ unit }) => unit, ({ piece }) => piece, ({ piece }) => piece.endsWith("lazy.js")]) {
      assert.equal(await output(packed(keyOf)), expected, String(keyOf));
    }
  }));

Deno.test("a group that nothing uses never runs", () =>
  withPieces({ "main.js": `var used = 1, unused = console.log("ran"); console.log(used);` }, async (_, packed) => {
    assert.equal(await output(packed(({ unit }) => unit)), "1\n");
  }));

Deno.test("the build refuses what would be lost or slow once statements run on first use", async () => {
  const table = `var table = []; export { table };`;
  const cases = [
    [
      { "rule.js": `import { table } from "./table.js"; var a = 1; table.push(a); export { a };` },
      /does more on import/,
    ],
    [{ "rule.js": `globalThis.rule = 1;` }, /does more on import/],
    [{ "rule.js": `import { join } from "node:path"; export { join };` }, /Every hook would load node:path/],
    [{ "rule.js": `import * as all from "./table.js"; export { all };` }, /by name/],
  ];
  for (const [pieces, refusal] of cases) {
    const all = { "main.js": `import "./rule.js"; console.log(1);`, "table.js": table, ...pieces };
    await assert.rejects(withPieces(all, (main) => Promise.resolve(main).then(link)), refusal);
  }
});

Deno.test("a program whose code is cut short or missing exits with the code that stops a call", () =>
  withPieces({ "main.js": `console.log("ran");` }, async (_, packed) => {
    const main = packed(({ unit }) => unit);
    for (const damage of [(code) => Deno.truncateSync(code, 5), Deno.removeSync]) {
      damage(main.replace("main.js", "code.txt"));
      const { code, stderr } = await run(main);
      assert.equal(code, 2);
      assert.match(new TextDecoder().decode(stderr), /could not start/);
    }
  }));
