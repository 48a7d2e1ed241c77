import assert from "node:assert/strict";
import { PAGE } from "../../scripts/reason-codes.ts";
import { sandbox } from "../support/sandbox.ts";

const read = (path) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));

/** These guardrails raise whatever their tables name. */
const TABLES = {
  "guardrails/turn": ["policies/injection.yaml", "src/normalize/turn.ts"],
  "guardrails/paths": ["policies/paths.yaml"],
  "guardrails/commands": [...Deno.readDirSync(new URL("../../policies/rules", import.meta.url))].map(({ name }) =>
    `policies/rules/${name}`
  ),
};

Deno.test("docs/reason-codes.md is current", () => {
  assert.equal(read("docs/reason-codes.md"), PAGE, "Run: deno run --allow-write=docs scripts/reason-codes.ts");
});

Deno.test("each of the 57 codes stands in the module that is said to raise it", async () => {
  using box = sandbox();
  const reasons = JSON.parse((await box.run(["reasons", "--json"])).stdout);
  assert.equal(reasons.length, 57);
  const sourceOf = (module) => [`src/${module}.ts`, ...TABLES[module] ?? []].map(read).join("\n");
  const misplaced = reasons.filter(({ code, module }) => module && !new RegExp(`\\b${code}\\b`).test(sourceOf(module)));
  assert.deepEqual(misplaced.map(({ code }) => code), []);
});
