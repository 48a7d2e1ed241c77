import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const SRC = `${import.meta.dirname}/../../src`;
const RANKS = [
  "core",
  "shell detect policy",
  "normalize",
  "guardrails",
  "engine",
  "store",
  "auth",
  "app",
  "hosts proxy dash",
  "cli",
];

const folderOf = (path) => path.split("/")[0];
const rankOf = (path) => RANKS.findIndex((folders) => folders.split(" ").includes(folderOf(path)));
const modules = readdirSync(SRC, { recursive: true }).filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path, code: Deno.readTextFileSync(`${SRC}/${path}`) }));

Deno.test("folders import downward only", () => {
  assert.deepEqual(modules.filter(({ path }) => rankOf(path) < 0), []);
  const upward = modules.flatMap(({ path, code }) =>
    [...code.matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, specifier]) => join(dirname(path), specifier))
      .filter((target) => folderOf(target) !== folderOf(path) && rankOf(target) >= rankOf(path))
      .map((target) => `${path} imports ${target}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("nothing up to the engine does I/O or reads a clock", () => {
  const impure = /\bDeno\.[a-z]\w+\(|\bDeno\.Command|Date\.now|new Date\(\)|\bfetch\(\w|"node:(?!path|url)/;
  const pure = modules.filter(({ path }) => rankOf(path) <= RANKS.indexOf("engine"));
  assert.deepEqual(pure.filter(({ code }) => impure.test(code)).map(({ path }) => path), []);
});
