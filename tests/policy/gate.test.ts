import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";
import {
  enrolPassword,
  enrolTotp,
  GIVE_PASSWORD,
  inTerminal,
  PASSWORD,
  throughGate,
  YES,
} from "../support/terminal.ts";

const shown = async (box, dial) => (await box.run([dial])).stdout.trim();
const history = async (box) => JSON.parse((await box.run(["policy-history", "--json"])).stdout);
const factorFile = (box, name) => `${box.home}/.config/doberman/${name}`;

Deno.test("lowering needs a terminal, a yes and the password, and every attempt is ledgered", async () => {
  using box = sandbox();
  const unenrolled = await inTerminal(box, ["mode", "light"]);
  assert.equal(unenrolled.code, 1);
  assert.match(unenrolled.output, /doberman password set/);

  assert.equal((await enrolPassword(box)).code, 0);
  assert.equal((await box.run(["mode", "light"], { stdin: `y\n${PASSWORD}\n` })).code, 1);
  assert.equal((await inTerminal(box, ["mode", "light"], [["[y/N]", ""]])).code, 1);
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, ["password", "\x03"]])).code, 1);
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, ["password", "not the one"]])).code, 1);
  assert.equal(await shown(box, "mode"), "balanced");

  const { code, output } = await throughGate(box, ["mode", "light", "--reason", "a spike"], { enter: "\n" });
  assert.equal(code, 0, output);
  assert.match(output, /mode: balanced -> light[^]*\[y\/N\]/);
  assert.doesNotMatch(output.split("[y/N]")[0], /password|code/i);
  assert.ok(!output.includes(PASSWORD));
  assert.equal(await shown(box, "mode"), "light");

  const rows = await history(box);
  assert.deepEqual(rows.map((row) => [row.approval_method, row.approved]).reverse(), [
    ["no_factor", false],
    ["no_terminal", false],
    ["declined", false],
    ["declined", false],
    ["wrong_factor", false],
    ["password", true],
  ]);
  const { rule_id, from_state, to_state, classification, reason, verified } = rows[0];
  assert.deepEqual(
    [rule_id, from_state, to_state, classification, reason, verified],
    ["mode", "balanced", "light", "weaken", "a spike", true],
  );
});

Deno.test("a factor is enrolled only at a terminal, and replaced only with the one that exists", async () => {
  using box = sandbox();
  assert.equal((await box.run(["password", "set"], { stdin: `${PASSWORD}\n${PASSWORD}\n` })).code, 1);
  assert.equal((await box.run(["2fa", "setup"])).code, 1);
  assert.equal((await inTerminal(box, ["password", "set"], [["password", "short"]])).code, 2);
  assert.equal((await inTerminal(box, ["password", "set"], [GIVE_PASSWORD, ["password", "another one"]])).code, 2);
  assert.match((await box.run(["2fa", "methods", "--json"])).stdout, /"in_use":null/);

  await enrolPassword(box);
  assert.equal(Deno.statSync(factorFile(box, "password.hash")).mode & 0o777, 0o600);
  assert.match((await inTerminal(box, ["password", "set"])).output, /--force/);
  const guess = [["password", "an agent's guess"]];
  assert.equal((await inTerminal(box, ["password", "set", "--force"], guess)).code, 1);
  const added = await inTerminal(box, ["2fa", "setup"], guess);
  assert.equal(added.code, 1);
  assert.doesNotMatch(added.output, /otpauth/);

  const next = ["password", "zweites Paßwort"];
  assert.equal((await inTerminal(box, ["password", "set", "--force"], [GIVE_PASSWORD, next, next])).code, 0);
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, next])).code, 0);
});

Deno.test("answers that are pasted in one piece are neither lost nor shown", async () => {
  using box = sandbox();
  assert.equal((await inTerminal(box, ["password", "set"], [["password", `${PASSWORD}\n${PASSWORD}`]])).code, 0);
  const { code, output } = await inTerminal(box, ["mode", "light"], [["[y/N]", `y\r\n${PASSWORD}`]]);
  assert.deepEqual([code, output.includes(PASSWORD)], [0, false]);
});

Deno.test("TOTP outranks the password, and a code passes once", async () => {
  using box = sandbox();
  await enrolPassword(box);
  const code = await enrolTotp(box, [GIVE_PASSWORD]);
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, ["code", PASSWORD]])).code, 1);
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, ["code", code(4)]])).code, 1);
  const good = code(1);
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, ["code", good]])).code, 0);
  assert.equal((await history(box))[0].approval_method, "totp");
  const replayed = await inTerminal(box, ["enforcement", "off"], [YES, ["code", good]]);
  assert.match(replayed.output, /already used/);
  assert.equal(await shown(box, "enforcement"), "enforce");
});

Deno.test("five wrong codes lock TOTP until the password resets it; only a code removes it", async () => {
  using box = sandbox();
  await enrolPassword(box);
  const code = await enrolTotp(box, [GIVE_PASSWORD]);
  for (let n = 0; n < 5; n++) await inTerminal(box, ["2fa", "remove"], [["code", "12345"]]);
  assert.match((await inTerminal(box, ["mode", "light"], [YES])).output, /Locked.*15 minutes.*reset-lockout/);
  assert.equal((await history(box))[0].approval_method, "locked_out");
  assert.equal((await inTerminal(box, ["2fa", "reset-lockout"], [GIVE_PASSWORD])).code, 0);
  assert.equal((await inTerminal(box, ["2fa", "remove"], [["code", code(1)]])).code, 0);
  assert.match((await box.run(["2fa", "methods"])).stdout, /password +enrolled, in use/);
});

Deno.test("a damaged failure counter is a lockout, which ends after 15 minutes", async () => {
  using box = sandbox();
  await enrolPassword(box);
  const counter = factorFile(box, "password.hash.lockout");
  Deno.writeTextFileSync(counter, "");
  assert.match((await inTerminal(box, ["mode", "light"], [YES])).output, /Locked/);
  const earlier = new Date(Date.now() - 15 * 60_000);
  Deno.utimeSync(counter, earlier, earlier);
  assert.equal((await throughGate(box, ["mode", "light"])).code, 0);
});

Deno.test("what is put in the file while the gate waits is not approved with it", async () => {
  using box = sandbox();
  await enrolPassword(box);
  box.write({ ".doberman/policies.yaml": "mode: light\n" });
  const swap = () => (box.write({ ".doberman/policies.yaml": "mode: light\nenforcement: off\n" }), "y");
  const { code, output } = await inTerminal(box, ["policy-accept"], [["[y/N]", swap], GIVE_PASSWORD]);
  assert.equal(code, 1);
  assert.match(output, /meanwhile/);
  assert.equal(await shown(box, "enforcement"), "enforce");
});
