import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { fake } from "../support/fakes.ts";
import { shiftClock, test } from "../support/guarded.ts";
import { FAKE_TOKEN, sandbox } from "../support/sandbox.ts";
import { shellOutput, story, webFetch } from "../support/story.ts";
import { enrolPassword, throughGate } from "../support/terminal.ts";

const STRANGER = webFetch("https://stranger.example/");
const LEAK = shellOutput(FAKE_TOKEN);

const memory = async (box) => JSON.parse((await box.run(["memory", "--json"])).stdout);

for (const [mode, verdict] of [["balanced", "AUTH"], ["strict", "BLOCK"]]) {
  test(`${mode}: session state that cannot be read never counts as clean`, async () => {
    using box = await story({ mode });
    await box.does("ls");
    box.workspace.db.exec("DROP TABLE sessions");
    const { message } = await box.expect(STRANGER, verdict, "multi_step_exfil", "lethal_trifecta");
    assert.match(message, /history cannot be read/);
    assert.equal(await box.does("ls src", shellOutput("clean.ts")), undefined);
    assert.match((await box.ran("make", LEAK)).updatedToolOutput.stdout, /withheld/);
  });
}

test("a database full of noise stops egress, but not local work", async () => {
  using box = await story();
  box.write({ ".doberman/doberman.db": "noise".repeat(2000) });
  assert.equal((await box.pre(STRANGER)).decision, "deny");
  assert.equal((await box.pre("ls")).decision, "pass");
  assert.equal((await box.types("Read docs.vendor.example")).code, 0);
  assert.equal(await box.ran("ls", shellOutput("src")), undefined);
});

test("parallel hooks lose nothing", async () => {
  using box = await story();
  await Promise.all([1, 2, 3, 4, 5, 6].map((n) => box.ran("make", shellOutput(fake("ghp_{alnum:36}", n)))));
  assert.equal((await memory(box)).taint.fingerprints, 6);
});

test("a session's state is bounded, and an old session goes away", async () => {
  using box = await story();
  await box.ran("make", shellOutput(Array.from({ length: 1500 }, (_, n) => fake("ghp_{alnum:36}", n + 1)).join("\n")));
  assert.equal((await memory(box)).taint.fingerprints, 1000);
  using _later = shiftClock(31 * 86_400_000);
  await box.call("touch new.txt", { sessionId: "s2", results: [] });
  assert.deepEqual((await memory(box)).taint, { sessions: 1, secret: 0, untrusted: 0, injected: 0, fingerprints: 0 });
});

test("only the gate clears taint or resets the baseline, and the ledger says so", async () => {
  using box = await story();
  await box.does("make", LEAK);
  for (const args of [["taint", "clear"], ["memory", "reset"]]) assert.equal((await box.run(args)).code, 1);
  assert.equal((await box.run(["memory", "prune", "--older-than-days", "0"])).code, 0);
  await box.expect(STRANGER, "AUTH", "multi_step_exfil");
  assert.match((await box.run(["memory"])).stdout, /none +1 \(silent until 50\).*1 saw a secret/s);

  await enrolPassword(box);
  assert.match((await throughGate(box, ["taint", "clear"])).output, /Cleared 1 session of secrets/);
  await box.expect(STRANGER, "PASS");
  assert.match((await box.run(["memory", "reset", "--entity", "docs"])).stderr, /no baseline for "docs"/);
  assert.equal((await throughGate(box, ["memory", "reset", "--entity", "none"])).code, 0);
  assert.deepEqual((await memory(box)).baselines, []);
  const history = JSON.parse((await box.run(["policy-history", "--json"])).stdout);
  assert.deepEqual(history.filter((row) => row.approved).map((row) => row.rule_id).slice(0, 2), [
    "memory.none",
    "taint",
  ]);
});

test("pruning forgets habits by age, and keeps the count of calls", async () => {
  using box = await story();
  await box.does("rm README.md");
  const prune = async (...args) => JSON.parse((await box.run(["memory", "prune", "--json", ...args])).stdout).traits;
  assert.equal(await prune(), 0);
  assert.equal(await prune("--older-than-days", "0"), 1);
  assert.equal((await memory(box)).baselines[0].calls, 1);
  assert.equal((await box.run(["memory", "prune", "--older-than-days", "soon"])).code, 2);
});

test("looking at memory creates nothing", async () => {
  using box = sandbox();
  assert.match((await box.run(["memory"])).stdout, /Nothing learned yet/);
  assert.equal((await box.run(["memory", "prune"])).code, 0);
  assert(!existsSync(`${box.repo}/.doberman`));
});

test("a call that cannot be read is blocked, and leaves nothing behind", async () => {
  using box = await story();
  await box.expect(["WebFetch", { url: 7 }], "BLOCK", "normalization_failed");
  assert.equal((await memory(box)).taint.sessions, 0);
});
