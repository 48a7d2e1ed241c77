import assert from "node:assert/strict";
import { guarded, requestId, test } from "../support/guarded.ts";
import {
  enrolPassword,
  enrolTotp,
  GIVE_PASSWORD,
  inTerminal,
  openTerminal,
  PASSWORD,
  YES,
} from "../support/terminal.ts";

const PUSH = "git push origin main";
const HEADLESS = { attended: false };
const readEnv = (box) => ["Read", { file_path: `${box.repo}/.env` }];

test("approve needs a terminal, works from any folder, and lets the retry through once", async () => {
  using box = guarded();
  const id = requestId(await box.pre(PUSH, HEADLESS));
  const piped = await box.run(["approve", id], { stdin: "y\n" });
  assert.equal(piped.code, 1);
  assert.match(piped.stderr, /terminal/);
  assert.equal((await box.pre(PUSH, HEADLESS)).decision, "deny");
  const { code, output } = await inTerminal(box, ["approve", id], [YES], { cwd: box.home });
  assert.equal(code, 0);
  assert.match(output, /Your agent wants to run a command: git push origin main\./);
  assert.equal((await inTerminal(box, ["approve", "--watch"], [], { cwd: box.home })).code, 2);
  assert.throws(() => Deno.statSync(`${box.home}/.doberman`));
  assert.equal((await box.pre(PUSH, HEADLESS)).decision, "pass");
  assert.equal((await box.pre(PUSH, HEADLESS)).decision, "deny");
});

test("of hooks that race for one approval, one gets it", async () => {
  using box = guarded();
  await box.answer(requestId(await box.pre(PUSH, HEADLESS)));
  const race = await Promise.all(Array.from({ length: 8 }, () => box.pre(PUSH, HEADLESS)));
  assert.equal(race.filter(({ decision }) => decision === "pass").length, 1);
});

test("--deny, a plain Enter and a wrong password approve nothing", async () => {
  using box = guarded();
  await enrolPassword(box);
  const refusals = [
    [0, (id) => box.run(["approve", id, "--deny"])],
    [1, (id) => inTerminal(box, ["approve", id], [["[y/N]", ""]])],
    [1, (id) => inTerminal(box, ["approve", id], [YES, ["password", "a wrong guess"]])],
  ];
  for (const [code, refuse] of refusals) {
    assert.equal((await refuse(requestId(await box.pre(PUSH, HEADLESS)))).code, code);
  }
  assert.deepEqual(box.log().map((row) => row.auth_result), [null, "denied", "denied"]);
  assert.equal((await box.pre(PUSH, HEADLESS)).decision, "deny");
  assert.equal((await inTerminal(box, ["approve", "000000"])).code, 1);
  assert.equal((await box.run(["approve", "--deny"])).code, 2);
});

test("two_factor takes the TOTP code when one is enrolled", async () => {
  using box = guarded();
  await enrolPassword(box);
  const code = await enrolTotp(box, [GIVE_PASSWORD]);
  const id = requestId(await box.pre(readEnv(box)));
  assert.equal((await inTerminal(box, ["approve", id], [YES, ["code", code(1)]])).code, 0);
  assert.equal(box.log()[0].auth_result, "totp");
  assert.equal((await box.pre(readEnv(box))).decision, "pass");
});

test("--watch is unlocked once, holds calls for their answer, and ignores what was typed before", async () => {
  using box = guarded();
  await enrolPassword(box);
  const terminal = openTerminal(box, ["approve", "--watch"]);
  const say = async (marker, line) => (await terminal.waitFor(marker), terminal.type(`${line}\r`));
  try {
    await say("password", PASSWORD);
    await terminal.waitFor("Listening");
    const push = box.pre(PUSH, HEADLESS);
    await say(...YES);
    assert.equal((await push).decision, "pass");

    await terminal.waitFor("Approved");
    await terminal.type("y\r");
    const fetch = box.pre("git fetch origin", HEADLESS);
    await say("[y/N]", "n");
    assert.match((await fetch).message, /did not approve/);

    const secret = box.pre(readEnv(box));
    await say(...YES);
    await say(...GIVE_PASSWORD);
    assert.equal((await secret).decision, "pass");
    await terminal.waitFor("Approved");
    await terminal.type("\x03");
    assert.equal((await terminal.finish()).code, 0);
  } finally {
    await terminal.kill();
  }
  assert.doesNotMatch((await box.pre(PUSH, HEADLESS)).message, /Nobody answered/);
});

test("the tone changes the prompt's wording and nothing in the log", async () => {
  using box = guarded();
  const human = await box.pre(PUSH);
  assert.match(
    human.message,
    /^Your agent wants to run a command: git push origin main\. .+ Approve this exact action\?$/,
  );
  assert.doesNotMatch(human.message, /egress_requires_auth/);
  assert.equal((await box.run(["message-tone", "technical"])).code, 0);
  assert.match((await box.pre(PUSH)).message, /^\[RISK: MEDIUM\] role: none reason: egress_requires_auth\n.*git push/s);
  await box.run(["message-tone", "human"]);
  assert.deepEqual(await box.pre(PUSH), human);
  const rows = box.log().map((row) => ({ ...row, id: 0, ts: 0, action_id: 0 }));
  assert.deepEqual(rows[1], rows[0]);
});

test("a policy file that is not in force is reported with the call", async () => {
  using box = guarded({ uncommitted: { ".doberman/policies.yaml": "mode: light\n" } });
  const { reply } = await box.hook("pre", { tool_name: "Bash", tool_input: { command: "ls" } });
  assert.match(reply.systemMessage, /policy-accept/);
});
