import assert from "node:assert/strict";
import { guarded, objection, requestId, shiftClock, test } from "../support/guarded.ts";

const kinds = async (...calls) => (await Promise.all(calls)).map(({ kind }) => kind);

test("a call that arrives twice is logged once and approved once, and its repeat is not free", async () => {
  using box = guarded();
  const twice = (callId) => [box.call("echo one", { callId }), box.call("echo one", { callId, entrance: "other" })];
  const [first, second] = await Promise.all(twice("a"));
  assert.equal(requestId(first), requestId(second));
  assert.equal(box.log().length, 1);
  await box.answer(requestId(first));
  assert.deepEqual(await kinds(...twice("b")), ["pass", "pass"]);
  assert.deepEqual(await kinds(...twice("c")), ["deny", "deny"]);
  assert.equal(box.log().length, 3);
});

test("without call ids, a twin is what comes through another entrance", async () => {
  using box = guarded();
  const through = (entrance) => box.call("echo one", { callId: undefined, entrance });
  await box.answer(requestId(await through("copilot")));
  assert.equal((await through("copilot")).kind, "pass");
  assert.equal((await through("claude")).kind, "pass");
  assert.equal((await through("claude")).kind, "deny");
  assert.equal((await through("copilot")).kind, "deny");
  assert.equal(box.log().length, 3);
});

test("a reused call id covers neither another call nor a later one", async () => {
  using box = guarded();
  await box.answer(requestId(await box.call("echo one", { callId: "a" })));
  assert.equal((await box.call("echo one", { callId: "a" })).kind, "pass");
  assert.equal((await box.call("echo two", { callId: "a" })).kind, "deny");
  using _ = shiftClock(11_000);
  assert.equal((await box.call("echo one", { callId: "a" })).kind, "deny");
});

test("a call that has run has no more twins", async () => {
  using box = guarded();
  await box.sayYes("echo one", { callId: "a" });
  await box.sayYes("echo one", { callId: "a" });
  assert.deepEqual(box.log().map((row) => row.auth_result), ["soft_confirm+memory", "local_auth"]);
});

test("a patch inside a shell call shares its approval, unless it raises something new", async () => {
  using box = guarded();
  await box.answer(requestId(await box.call("echo heredoc")));
  assert.equal((await box.call("echo heredoc", { callId: "shell" })).kind, "pass");
  assert.equal((await box.call("echo patch", { parentCallId: "shell" })).kind, "pass");
  assert.equal(box.log().length, 2);
  const results = [objection("sensitive_path_access")];
  assert.equal((await box.call("echo patch", { parentCallId: "shell", results })).kind, "deny");
  await box.call("echo unapproved", { callId: "denied" });
  assert.equal((await box.call("echo patch", { parentCallId: "denied" })).kind, "deny");
});
