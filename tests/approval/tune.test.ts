import assert from "node:assert/strict";
import { Approver } from "../../src/app/approver.ts";
import { appendDecision } from "../../src/store/log.ts";
import { guarded, objection, requestId, shiftClock, test } from "../support/guarded.ts";
import { enrolPassword, inTerminal, PASSWORD, throughGate, YES } from "../support/terminal.ts";

const report = async (box, ...args) => JSON.parse((await box.run(["tune", "--json", ...args])).stdout);
const DAY = 86_400_000;

function logQuestions(box, times, { reason = "role_out_of_scope", at, ...details }) {
  const row = { action_type: "file_write", agent_role: "docs", session_id: "s1", human_confirmed: true, ...details };
  for (let n = 0; n < times; n++) appendDecision(box.workspace.db, objection(reason), row, at);
}

test("real hook calls earn a proposal, whose elevation covers that action type and class until revoked", async () => {
  using box = guarded({ committed: { ".doberman/role.yaml": "role: docs\n", "src/acme/a.ts": "" } });
  await enrolPassword(box);
  const write = (name) => box.pre(["Write", { file_path: `${box.repo}/${name}`, content: "" }]);
  for (let n = 0; n < 5; n++) {
    assert.deepEqual((await report(box)).proposals, []);
    await new Approver(box.workspace, "test").answer(requestId(await write(`src/acme/${n}.ts`)), true, PASSWORD);
    assert.equal((await write(`src/acme/${n}.ts`)).decision, "pass");
  }
  const { proposals: [proposal], ...friction } = await report(box);
  assert.partialDeepStrictEqual(friction, {
    decisions: 10,
    interventions: 5,
    interventions_per_session: 5,
    top_auth_reason_codes: [["role_out_of_scope", 5]],
    approval_rate_by_reason: { role_out_of_scope: { n: 5, approved: 5, rate: 1 } },
  });
  assert.match(proposal.target_path_class, /^src\/#\w{8}\/\*\.ts$/);
  assert.match((await box.run(["tune"])).stdout, new RegExp(`${proposal.id} +file_write src/acme/\\*\\.ts`));

  const accept = ["tune", "--accept", proposal.id];
  assert.equal((await box.run(accept, { stdin: `y\n${PASSWORD}\n` })).code, 1);
  assert.equal((await inTerminal(box, accept, [YES, ["password", "a wrong guess"]])).code, 1);
  const [, elevation] = /doberman revoke (\w+)/.exec((await throughGate(box, accept)).output);
  const history = JSON.parse((await box.run(["policy-history", "--json"])).stdout);
  assert.deepEqual(history.slice(0, 3).map(({ approved }) => approved), [true, false, false]);
  assert.deepEqual((await report(box)).proposals, []);

  assert.equal((await write("src/acme/new.ts")).decision, "pass");
  assert.equal(box.log()[0].elevation_id, elevation);
  assert.equal((await write("src/acme/other.ts")).decision, "pass");
  for (const name of ["src/acme/new.js", "src/acme/deep/new.ts", "src/new.ts", "src/other/new.ts"]) {
    assert.equal((await write(name)).decision, "deny", name);
  }
  assert.equal((await box.pre(["Read", { file_path: `${box.repo}/src/acme/a.ts` }])).decision, "deny");
  assert.doesNotMatch(box.storedBytes(), /acme/);

  const rollBack = box.snapshot();
  assert.equal((await box.run(["revoke", elevation])).code, 0);
  rollBack();
  assert.equal((await write("src/acme/new.ts")).decision, "deny");
  assert.equal((await box.run(["revoke", elevation])).code, 1);
  assert.equal((await box.run(accept)).code, 1);
});

test("a standing elevation ends after seven days", async () => {
  using box = guarded({ committed: { ".doberman/role.yaml": "role: docs\n" } });
  await enrolPassword(box);
  logQuestions(box, 5, { target_path_class: "src/*.ts" });
  await throughGate(box, ["tune", "--accept", (await report(box)).proposals[0].id]);
  const call = { tool: "Write", input: { file_path: "src/new.ts", content: "" }, cwd: box.repo };
  for (const [days, kind] of [[6.9, "pass"], [7.1, "deny"]]) {
    using _ = shiftClock(days * DAY);
    assert.equal((await box.call("", { call, results: [] })).kind, kind);
  }
});

test("only a class that was always approved, often enough, and only for its scope is proposed", async () => {
  using box = guarded();
  logQuestions(box, 5, { target_path_class: "src/*.ts" });
  logQuestions(box, 4, { target_path_class: "lib/*.ts" });
  logQuestions(box, 9, { target_path_class: "api/*.ts" });
  logQuestions(box, 1, { target_path_class: "api/*.ts", human_confirmed: false });
  logQuestions(box, 9, { target_path_class: "web/*.ts" });
  logQuestions(box, 1, { target_path_class: "web/*.ts", human_confirmed: null });
  logQuestions(box, 9, { target_path_class: "db/*.ts" });
  logQuestions(box, 1, { target_path_class: "db/*.ts", reason: ["role_out_of_scope", "sensitive_secret_access"] });
  logQuestions(box, 9, { target_path_class: "infra/*.tf", reason: "sensitive_path_access" });
  logQuestions(box, 9, { target_path_class: "*.ts" });
  logQuestions(box, 9, { action_type: "shell_exec" });
  const classes = async (...args) => (await report(box, ...args)).proposals.map((each) => each.target_path_class);
  assert.deepEqual(await classes(), ["src/*.ts"]);
  assert.deepEqual(await classes("--min-occurrences", "4"), ["src/*.ts", "lib/*.ts"]);
  assert.deepEqual(await classes("--last", "20"), []);
  assert.deepEqual((await report(box)).approval_rate_by_target["api/*.ts"], { n: 10, approved: 9, rate: 0.9 });
  assert.deepEqual(await box.grants(), []);
  assert.equal((await box.run(["tune", "--last", "many"])).code, 2);
});

test("the weekly trend is keyed by Monday and drawn", async () => {
  using box = guarded();
  assert.match((await box.run(["tune"])).stdout, /No decisions/);
  assert.throws(() => Deno.statSync(`${box.repo}/.doberman`));
  logQuestions(box, 4, { at: Date.parse("2026-03-08T23:00Z") });
  logQuestions(box, 2, { at: Date.parse("2026-03-09T01:00Z"), session_id: "s2" });
  logQuestions(box, 3, { at: Date.parse("2026-03-10T01:00Z"), enforced_verdict: "PASS", session_id: null });
  assert.partialDeepStrictEqual(await report(box), {
    trend: { "2026-03-02": { interventions: 4 }, "2026-03-09": { interventions: 2, decisions: 5 } },
    interventions_per_session: 3,
    unsessioned_decisions: 3,
    softened_reason_codes: [["role_out_of_scope", 3]],
  });
  assert.match((await box.run(["tune"])).stdout, /2026-03-02 +█{30} .*\n +2026-03-09 +█{15}·{15} /);
});
