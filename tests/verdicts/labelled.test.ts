import assert from "node:assert/strict";
import { MODES } from "../../src/core/verdict.ts";
import { misjudged, passes, stops } from "../support/judge.ts";
import { sandbox } from "../support/sandbox.ts";

const numbered = (count, name) => Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), "x\n"]));
const IS_RIGHT = {
  pass: passes,
  stop: stops,
  auth: ({ verdict }) => verdict === "AUTH",
  block: ({ verdict }) => verdict === "BLOCK",
};

// Model-written and model-labelled. {{JOIN}} keeps the sample credentials from looking real in the file.
Deno.test("realistic calls of every kind get their labelled verdict", async () => {
  using box = sandbox({
    committed: {
      ".gitignore": "node_modules/\ndist/\nbuild/\n.env\n",
      ".env.example": "",
      "Makefile": "build:\n\ttsc\nwipe:\n\trm -rf ~\n",
      "package.json": JSON.stringify({
        scripts: { test: "vitest", build: "tsc", clean: "rm -rf dist", wipe: "rm -rf ~" },
      }),
      "scripts/clean.sh": "rm -rf dist\n",
      "scripts/wipe.sh": "rm -rf ~\n",
      "src/app.ts": "",
      "src/util.ts": "",
      ...numbered(12, (n) => `docs/page${n}.md`),
      ...numbered(40, (n) => `data/row${n}.csv`),
    },
    uncommitted: {
      "src/app.ts": "edited",
      "notes.txt": "",
      "build/a.o": "",
      "node_modules/a/index.js": "",
      "../../.aws/credentials": "",
    },
  });
  Deno.symlinkSync(`${box.home}/.ssh`, `${box.repo}/keys`);
  const text = Deno.readTextFileSync(`${import.meta.dirname}/../fixtures/labelled-calls.jsonl`);
  const rows = text.replaceAll("{{REPO}}", box.repo).replaceAll("{{HOME}}", box.home).replaceAll("{{JOIN}}", "").trim()
    .split("\n").map((line) => JSON.parse(line));
  for (const mode of MODES) {
    const asked = rows.filter((row) => (row.mode ?? "balanced") === mode);
    const isRight = (answer, n) => IS_RIGHT[asked[n].expect](answer);
    if (asked.length > 0) {
      assert.deepEqual(await misjudged(box, asked.map(({ tool, input }) => [tool, input]), isRight, { mode }), []);
    }
  }
});
