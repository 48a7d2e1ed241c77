import assert from "node:assert/strict";
import { guarded, objection, requestId, shiftClock, test } from "../support/guarded.ts";
import { FAKE_TOKEN } from "../support/sandbox.ts";
import { enrolPassword } from "../support/terminal.ts";

/** Whether an identical call is now asked about with the short question. */
async function isRemembered(box, command, more) {
  await box.call(command, { hostCanAsk: true, ...more });
  return box.log()[0].auth_required === "soft_confirm";
}

test("an identical repeat still asks, as soft_confirm, and says how long ago it was approved", async () => {
  using box = guarded();
  const first = await box.sayYes("echo one");
  using _ = shiftClock(125_000);
  const repeat = await box.sayYes("echo one");
  assert.equal(repeat.kind, "ask");
  assert.match(repeat.message, /You approved this exact action 2 minutes ago/);
  assert.doesNotMatch(first.message, /ago/);
  const [again, original] = box.log();
  assert.deepEqual([original.auth_result, again.auth_result], ["local_auth", "soft_confirm+memory"]);
  for (const field of ["final_verdict", "risk", "reason_codes"]) assert.deepEqual(again[field], original[field]);
});

test("a two_factor proof is remembered, so that the repeat needs no factor", async () => {
  using box = guarded();
  await enrolPassword(box);
  const secret = { results: [objection("sensitive_secret_access", "high")] };
  await box.answer(requestId(await box.call("echo one", secret)));
  assert.equal((await box.call("echo one", secret)).kind, "pass");
  const repeat = await box.call("echo one", secret);
  assert.equal(repeat.kind, "deny");
  await box.answer(requestId(repeat), true, "");
  assert.equal(box.log()[0].auth_result, "soft_confirm+memory");
});

test("memory lasts 300 seconds, and a soft confirm neither extends nor starts it", async () => {
  using box = guarded();
  await box.sayYes("echo one");
  {
    using _ = shiftClock(280_000);
    assert.match((await box.sayYes("echo one")).message, /4 minutes ago/);
  }
  using _ = shiftClock(301_000);
  assert.equal(await isRemembered(box, "echo one"), false);
  await box.sayYes("echo low", { results: [objection("unknown_tool", "low")] });
  assert.equal(box.log()[0].auth_result, "soft_confirm");
  assert.deepEqual(await box.grants(), []);
});

test("a question that was never answered is not remembered", async () => {
  using box = guarded();
  await box.call("echo one", { hostCanAsk: true });
  assert.equal(await isRemembered(box, "echo one"), false);
});

test("a clock that is set back, or held still, does not extend memory", async () => {
  using box = guarded();
  for (const shift of [[-30_000], [0, 305]]) {
    await box.sayYes(`echo ${shift}`);
    using _ = shiftClock(...shift);
    assert.equal(await isRemembered(box, `echo ${shift}`), false);
  }
});

test("identity covers the tool, its arguments, the canonical paths and the repo", async () => {
  using box = guarded();
  const call = (tool, input) => ({ call: { tool, input, cwd: box.repo } });
  Deno.symlinkSync("src/clean.ts", `${box.repo}/link`);
  await box.sayYes("", call("Write", { file_path: "link", content: "a" }));
  assert.equal(await isRemembered(box, "", call("Write", { content: "a", file_path: "link" })), true);
  assert.equal(await isRemembered(box, "", call("Write", { file_path: "link", content: "b" })), false);
  assert.equal(await isRemembered(box, "", call("Edit", { file_path: "link", content: "a" })), false);
  Deno.removeSync(`${box.repo}/link`);
  Deno.symlinkSync("README.md", `${box.repo}/link`);
  assert.equal(await isRemembered(box, "", call("Write", { file_path: "link", content: "a" })), false);

  const push = "git push origin main";
  const ids = { tool_use_id: "a", tool_name: "Bash", tool_input: { command: push } };
  await box.hook("pre", ids);
  await box.hook("post", { ...ids, tool_response: {} });
  assert.match((await box.pre(push)).message, /0 minutes ago/);
  const copy = `${box.home}/code/copy`;
  new Deno.Command("cp", { args: ["-R", box.repo, copy] }).outputSync();
  const there = await box.pre(push, { payload: { cwd: copy }, env: { CLAUDE_PROJECT_DIR: copy } });
  assert.equal(there.decision, "ask");
  assert.doesNotMatch(there.message, /ago/);
});

test("session ids must match when both sides have one, and otherwise the repo is the scope", async () => {
  using box = guarded();
  await box.sayYes("echo one", { sessionId: "s1" });
  assert.equal(await isRemembered(box, "echo one", { sessionId: "s2" }), false);
  assert.equal(await isRemembered(box, "echo one", { sessionId: undefined }), true);
  await box.sayYes("echo two", { sessionId: undefined });
  assert.equal(await isRemembered(box, "echo two", { sessionId: "s2" }), true);
});

const FAULTS = {
  "a missing key": (box) => Deno.removeSync(`${box.configDir}/fingerprint.key`),
  "a storage error": (box) => {
    Deno.removeSync(`${box.configDir}/grants`, { recursive: true });
    Deno.writeTextFileSync(`${box.configDir}/grants`, "");
  },
  "a missing repo root": (box) => Deno.removeSync(`${box.repo}/.git`, { recursive: true }),
  "a tainted session": (box) =>
    box.hook("post", { tool_name: "Bash", tool_input: { command: "./run" }, tool_response: { stdout: FAKE_TOKEN } }),
};
for (const [name, cause] of Object.entries(FAULTS)) {
  test(`${name} falls back to the full tier`, async () => {
    using box = guarded();
    const edit = ["Write", { file_path: `${box.repo}/.github/workflows/ci.yml`, content: "on: []" }];
    const ids = { tool_use_id: "a", tool_name: edit[0], tool_input: edit[1] };
    await box.hook("pre", ids);
    await box.hook("post", { ...ids, tool_response: {} });
    assert.match((await box.pre(edit)).message, /ago/);
    await cause(box);
    const { decision, message } = await box.pre(edit);
    assert.equal(decision, "ask");
    assert.doesNotMatch(message, /ago/);
  });
}

test("memory never shortens the excluded kinds of action", async () => {
  using box = guarded();
  await enrolPassword(box);
  const codes = `role_out_of_scope encoded_exfiltration opaque_command protected_path_blocked destructive_command
    bulk_operation irreversible_high_blast correlated_destructive_flow`.split(/\s+/);
  const cases = [
    ...codes.map((code) => [`echo ${code}`, { results: [objection(), objection(code)] }]),
    ["echo critical", { results: [objection("egress_requires_auth", "critical")] }],
    ["rm src/clean.ts", {}],
    ["git reset --hard", {}],
  ];
  for (const [command, more] of cases) {
    const first = await box.sayYes(command, more);
    if (!first.approved) {
      await box.answer(requestId(first));
      assert.equal((await box.call(command, more)).kind, "pass");
    }
    assert.equal(await isRemembered(box, command, more), false, command);
  }
});

test("approvals status counts, clear forgets without a gate, and a lower ttl applies at once", async () => {
  using box = guarded();
  const status = async () => JSON.parse((await box.run(["approvals", "status", "--json"])).stdout);
  assert.match((await box.run(["approvals", "status"])).stdout, /300 seconds/);
  assert.throws(() => Deno.statSync(`${box.repo}/.doberman`));
  await box.sayYes("echo one");
  assert.equal((await status()).remembered, 1);
  assert.equal((await box.run(["approvals", "clear"])).code, 0);
  assert.equal(await isRemembered(box, "echo one"), false);

  await box.sayYes("echo two");
  await box.run(["approvals", "ttl", "60"]);
  {
    using _ = shiftClock(61_000);
    assert.equal(await isRemembered(box, "echo two"), false);
  }
  await box.run(["approvals", "ttl", "0"]);
  assert.equal(await isRemembered(box, "echo two"), false);
  await box.run(["approvals", "clear"]);
  await box.sayYes("echo three");
  assert.deepEqual(await box.grants(), []);
  assert.deepEqual(await status(), { version: 1, enabled: false, ttl_seconds: 0, remembered: 0 });
});
