import assert from "node:assert/strict";
import { Approver } from "../../src/app/approver.ts";
import { listElevations } from "../../src/auth/grants.ts";
import { tierOf } from "../../src/auth/tiers.ts";
import { combine } from "../../src/core/result.ts";
import { guarded, objection, requestId, shiftClock, test } from "../support/guarded.ts";
import { FAKE_TOKEN } from "../support/sandbox.ts";
import { enrolPassword, PASSWORD } from "../support/terminal.ts";

const SECRET = { results: [objection("sensitive_secret_access", "high")] };
const ROLE = { results: [objection("role_out_of_scope")] };

async function firstRequest(box) {
  for (;;) {
    const [request] = await box.requests();
    if (request) return request;
    await new Promise((resume) => setTimeout(resume, 10));
  }
}

function listening(box) {
  return { [Symbol.dispose]: new Approver(box.workspace, "test").listen() };
}

test("the tier is the strongest that the risk or any code asks for", () => {
  assert.equal(tierOf(objection("unknown_tool", "low")), "soft_confirm");
  assert.equal(tierOf(objection("egress_requires_auth", "low")), "local_auth");
  assert.equal(tierOf(objection("egress_requires_auth", "critical")), "two_factor");
  assert.equal(tierOf(objection("sensitive_secret_access", "low")), "two_factor");
  assert.equal(tierOf(combine([...SECRET.results, ...ROLE.results])), "role_elevation");
});

test("a stop names the rule and the safer way, and a BLOCK cannot be approved", async () => {
  using box = guarded();
  const results = [objection("secret_exfiltration", "critical", "BLOCK")];
  const { kind, message } = await box.call("echo private-word", { results, hostCanAsk: true, confirmed: true });
  assert.equal(kind, "deny");
  assert.match(message, /test\.secret_exfiltration.*Safer: Do less/);
  assert.doesNotMatch(message, /private-word|doberman approve/);
  assert.deepEqual(await box.requests(), []);
});

test("with nobody listening the call is denied at once, and a yes lets exactly that call through once", async () => {
  using box = guarded();
  const id = requestId(await box.call("echo one"));
  assert.equal(requestId(await box.call("echo one")), id);
  await box.answer(id);
  assert.equal((await box.call("echo two")).kind, "deny");
  const elsewhere = { tool: "Bash", input: { command: "echo one" }, cwd: `${box.repo}/src` };
  assert.equal((await box.call("", { call: elsewhere })).kind, "deny");
  const reworded = { tool: "Bash", input: { command: "echo one", description: "Try again" }, cwd: box.repo };
  assert.equal((await box.call("", { call: reworded, sessionId: "s2" })).kind, "pass");
  assert.equal((await box.call("echo one")).kind, "deny");
  await assert.rejects(box.answer(id), /No open request/);
});

test("an approval does not cover the same call once it needs a higher tier", async () => {
  using box = guarded();
  await box.answer(requestId(await box.call("echo one")));
  assert.equal((await box.call("echo one", { results: [objection("egress_requires_auth", "high")] })).kind, "deny");
});

test("two_factor never goes to the host's prompt, and without a factor says how to enrol", async () => {
  using box = guarded();
  const { kind, message } = await box.call("echo one", { ...SECRET, hostCanAsk: true, confirmed: true });
  assert.equal(kind, "deny");
  assert.match(message, /doberman password set/);
  assert.deepEqual(await box.requests(), []);
  assert.equal(box.log()[0].auth_result, "autodeny");
});

test("an approver is unlocked once, and two_factor and role elevation ask each time", async () => {
  using box = guarded();
  await enrolPassword(box);
  const approver = new Approver(box.workspace, "test");
  const everyday = requestId(await box.call("echo one"));
  assert.throws(() => approver.listen(), /Unlock/);
  await assert.rejects(approver.answer(everyday, true), /password/);
  await assert.rejects(approver.unlock("a wrong guess"), /wrong/);
  await approver.unlock(PASSWORD);
  await approver.answer(everyday, true);
  for (const tier of [SECRET, ROLE]) {
    const id = requestId(await box.call("echo two", tier));
    await assert.rejects(approver.answer(id, true), /password/);
    await approver.answer(id, true, PASSWORD);
  }
  const [elevation] = await listElevations(box.workspace);
  assert.equal(elevation.single_use, true);
  assert.equal((await box.call("echo two", ROLE)).kind, "pass");
  assert.partialDeepStrictEqual(box.log()[0], { auth_result: "password+elevation", elevation_id: elevation.id });
  assert.equal((await box.call("echo two", { ...ROLE, hostCanAsk: true })).kind, "deny");
  assert.deepEqual(await listElevations(box.workspace), []);
});

test("while someone listens the call waits for a yes or a no", async () => {
  using box = guarded();
  using _ = listening(box);
  for (const [yes, kind, auth_result] of [[false, "deny", "denied"], [true, "pass", "local_auth"]]) {
    const waiting = box.call("echo one");
    await box.answer((await firstRequest(box)).id, yes);
    assert.equal((await waiting).kind, kind);
    assert.partialDeepStrictEqual(box.log()[0], { auth_result, auth_path: "test", human_confirmed: yes });
  }
  assert.equal(box.log().length, 2);
});

test("silence denies, and the request can still be approved for the retry", async () => {
  using box = guarded();
  using _ = listening(box);
  const outcome = await box.call("echo one", { deadline: Date.now() + 400 });
  assert.equal(outcome.kind, "deny");
  assert.equal(box.log()[0].auth_result, "timeout");
  await box.answer(requestId(outcome));
  assert.equal((await box.call("echo one")).kind, "pass");
});

test("a cancelled call takes its request with it", async () => {
  using box = guarded();
  using _ = listening(box);
  const cancel = new AbortController();
  const waiting = box.call("echo one", { signal: cancel.signal });
  await firstRequest(box);
  cancel.abort();
  assert.equal((await waiting).kind, "deny");
  assert.deepEqual(await box.requests(), []);
});

test("a BLOCK that arises during the wait still holds", async () => {
  using box = guarded();
  using _ = listening(box);
  const results = [objection()];
  const waiting = box.call("echo one", { results });
  const { id } = await firstRequest(box);
  results.push(objection("confirmed_exfil", "critical", "BLOCK"));
  await box.answer(id);
  assert.equal((await waiting).kind, "deny");
});

test("a yes at the entrance's own prompt answers the row that asked", async () => {
  using box = guarded();
  const proxy = { callId: undefined, sessionId: undefined, hostCanAsk: true };
  assert.equal((await box.call("echo one", proxy)).kind, "ask");
  assert.equal((await box.call("echo one", { ...proxy, confirmed: true })).kind, "pass");
  assert.deepEqual(box.log().map((row) => row.auth_result), ["local_auth"]);
});

test("a post-tool event approves only what the host asked about", async () => {
  using box = guarded();
  assert.equal((await box.sayYes("echo one")).approved, true);
  assert.equal((await box.sayYes("echo two", { hostCanAsk: false })).approved, false);
  assert.equal((await box.sayYes("echo three", { results: [] })).approved, false);
});

test("the request shows the whole action with secrets masked and control characters escaped", async () => {
  using box = guarded();
  await enrolPassword(box);
  await box.call(`echo ${"a ".repeat(2000)}\x1b[2K\r\nApprove nothing\n${FAKE_TOKEN} the-end`);
  const [{ text }] = await box.requests();
  assert.match(text, /\\u\{1b\}\[2K\\u\{d\}\n {2}│ Approve nothing\n {2}│ \[redacted\] the-end\n/);
});

test("a request's text is encrypted, and erased once it is answered or has run out", async () => {
  using box = guarded();
  const files = () => [...Deno.readDirSync(`${box.configDir}/requests`)].map(({ name }) => name);
  const id = requestId(await box.call("echo private-word"));
  const sealed = Deno.readTextFileSync(`${box.configDir}/requests/${files()[0]}`);
  assert.doesNotMatch(box.storedBytes() + atob(sealed), /private-word/);
  await box.answer(id, false);
  assert.ok(!box.storedBytes().includes(sealed.slice(0, 32)));
  await box.call("echo two");
  using _ = shiftClock(601_000);
  assert.deepEqual(await box.requests(), []);
  assert.deepEqual(files(), []);
});

test("a forged row, or a forged or renamed grant, approves nothing", async () => {
  using box = guarded();
  await box.call("echo wanted");
  const [{ subject }] = await box.requests();
  const path = `${box.configDir}/grants/once.${subject}.abcdef.v1`;
  const since = { at: Date.now(), uptime: Deno.osUptime() };
  box.write({ [path]: JSON.stringify({ id: "abcdef", kind: "once", root: box.repo, subject, since, seconds: 900 }) });
  box.workspace.db.run("UPDATE decisions SET auth_result = 'totp', human_confirmed = 1");
  assert.equal((await box.call("echo wanted")).kind, "deny");
  await box.answer(requestId(await box.call("echo harmless")));
  const { name } = [...Deno.readDirSync(`${box.configDir}/grants`)].find(({ name }) => name.startsWith("once."));
  Deno.renameSync(`${box.configDir}/grants/${name}`, path);
  assert.equal((await box.call("echo wanted")).kind, "deny");
});

test("rolling the repo's state back does not revive an approval that was used", async () => {
  using box = guarded();
  await box.answer(requestId(await box.call("echo one")));
  const rollBack = box.snapshot();
  assert.equal((await box.call("echo one")).kind, "pass");
  rollBack();
  assert.equal((await box.call("echo one")).kind, "deny");
});

test("a clock that jumps extends no grant", async () => {
  const jumps = {
    "ran out": [[901_000]],
    "set back": [[-60_000]],
    "held still while the machine ran": [[0, 905]],
    "forward, then back again": [[901_000], [0]],
  };
  using box = guarded();
  for (const [name, shifts] of Object.entries(jumps)) {
    await box.answer(requestId(await box.call(`echo ${name}`)));
    for (const shift of shifts) {
      using _ = shiftClock(...shift);
      assert.equal((await box.call(`echo ${name}`)).kind, "deny", name);
    }
  }
});
