import assert from "node:assert/strict";
import { guarded, objection, requestId, shiftClock, test } from "../support/guarded.ts";

const kinds = async (...calls) => (await Promise.all(calls)).map(({ kind }) => kind);

test("a call that arrives twice is logged once and approved once, and its repeat is not free", async () => {
  using box = guarded();
  const twice = (callId) => [box.call("echo one", { callId }), box.call("echo one", { callId, route: "other" })];
  const [first, second] = await Promise.all(twice("a"));
  assert.equal(requestId(first), requestId(second));
  assert.equal(box.log().length, 1);
  await box.answer(requestId(first));
  assert.deepEqual(await kinds(...twice("b")), ["pass", "pass"]);
  assert.deepEqual(await kinds(...twice("c")), ["deny", "deny"]);
  assert.equal(box.log().length, 3);
});

const PUSH = "git push origin main";
const decisions = (results) => results.map(({ decision }) => decision).sort();

test("a payload with no call id gets a row each time, and one approval once", async () => {
  using box = guarded();
  const replay = (call) => box.pre(call, { attended: false, payload: { tool_use_id: undefined } });
  await box.answer(requestId(await replay(PUSH)));
  assert.deepEqual(decisions(await Promise.all([PUSH, PUSH, PUSH].map(replay))), ["deny", "deny", "pass"]);
  assert.equal((await replay(PUSH)).decision, "deny");
  for (const call of ["ls", "ls"]) await replay(call);
  assert.equal(box.log().length, 7);
});

test("hooks in two settings files share one approval and one row, and a third arrival is a repeat", async () => {
  using box = guarded();
  await box.answer(requestId(await box.pre(PUSH, { attended: false })));
  const arrive = () => box.pre(PUSH, { attended: false, payload: { tool_use_id: "same" } });
  assert.deepEqual(decisions(await Promise.all([arrive(), arrive()])), ["pass", "pass"]);
  assert.equal(box.log().length, 2);
  assert.equal((await arrive()).decision, "deny");
});

test("Cursor and Copilot bring a call once through their own hooks and once through Claude Code's", async () => {
  using box = guarded();
  const [cwd, timestamp, input] = [box.repo, 1_800_000_000_000, { command: "ls" }];
  const cursor = {
    conversation_id: "s",
    workspace_roots: [cwd],
    tool_name: "Shell",
    tool_input: input,
    tool_use_id: "a",
  };
  const arrivals = [
    [cursor, "--host", "cursor"],
    [cursor, "--host", "claude"],
    [{ sessionId: "s", timestamp, cwd, toolName: "bash", toolArgs: input }, "--host", "copilot"],
    [{ session_id: "s", timestamp, cwd, hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: input }],
  ];
  for (const [payload, ...flags] of arrivals) {
    await box.run(["hook", "pre", ...flags], { stdin: JSON.stringify(payload) });
  }
  assert.deepEqual(box.log().map((row) => row.entrance), ["copilot", "cursor"]);
});

test("a call id covers neither another call nor a later one", async () => {
  using box = guarded();
  await box.answer(requestId(await box.call("echo one")));
  assert.equal((await box.call("echo one", { callId: "a" })).kind, "pass");
  assert.equal((await box.call("echo two", { callId: "a", route: "other" })).kind, "deny");
  using _ = shiftClock(11_000);
  assert.equal((await box.call("echo one", { callId: "a", route: "other" })).kind, "deny");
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
  assert.equal((await box.call("echo patch", { parentCallId: "shell" })).kind, "deny");
  const results = [objection("sensitive_path_access")];
  assert.equal((await box.call("echo patch", { parentCallId: "shell", route: "other", results })).kind, "deny");
  await box.call("echo unapproved", { callId: "denied" });
  assert.equal((await box.call("echo patch", { parentCallId: "denied" })).kind, "deny");
});
