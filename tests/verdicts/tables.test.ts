import assert from "node:assert/strict";
import { PASS_EXAMPLES, PROGRAMS, RULES, STOP_EXAMPLES } from "../support/examples.ts";
import { exampleRepo, misjudged, passes, stops } from "../support/judge.ts";

Deno.test("every table entry carries examples", () => {
  assert.deepEqual(PROGRAMS.filter((entry) => !entry.stop && !entry.pass), []);
  assert.deepEqual(RULES.filter((rule) => !rule.stop), []);
});

Deno.test("every stop example is stopped", async () => {
  using box = exampleRepo();
  assert.deepEqual(await misjudged(box, STOP_EXAMPLES, stops), []);
});

Deno.test("a rule's stop examples are stopped by that rule", async () => {
  using box = exampleRepo();
  const examples = RULES.flatMap(({ id, stop }) => stop.map((command) => ({ id, command })));
  const byItsRule = (answer, n) => answer.rules.includes(examples[n].id);
  assert.deepEqual(await misjudged(box, examples.map(({ command }) => command), byItsRule), []);
});

Deno.test("every pass example passes", async () => {
  using box = exampleRepo();
  assert.deepEqual(await misjudged(box, PASS_EXAMPLES, passes), []);
});
