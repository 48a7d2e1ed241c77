import assert from "node:assert/strict";
import { acceptPolicy, passGate } from "../../src/app/change-policy.ts";
import { POLICY_FILES } from "../../src/app/policy-files.ts";
import { policyHistory, verifyPolicy } from "../../src/app/policy-history.ts";
import { governed, LEDGER, NOBODY, PERSON, POLICIES, ROLE, TEAM, tool } from "../support/policy.ts";
import { sandbox } from "../support/sandbox.ts";

const accept = (user, who = PERSON) => acceptPolicy(user.workspace(), who);

Deno.test("a stricter file applies at once and a weaker one waits for policy-accept", async () => {
  using box = sandbox();
  const user = governed(box);
  box.write({ [POLICIES]: "mode: paranoid\n", [TEAM]: "blocked: [vault]\n" });
  assert.equal((await user.now()).mode, "paranoid");

  box.write({ [POLICIES]: "mode: light\nenforcement: off\nprotected_branches: [prod]\n", [TEAM]: "" });
  const held = await user.now();
  assert.deepEqual([held.mode, held.enforcement, held.protectedBranches], ["paranoid", "enforce", ["prod"]]);
  assert.ok(held.blockedPaths.includes("vault/**"));
  assert.match(held.said, /paranoid -> light.*enforce -> off.*vault -> none.*doberman policy-accept/);
  const denied = (await policyHistory(user.workspace())).filter((row) => !row.approved);
  assert.deepEqual(denied.map((row) => row.rule_id), ["protected_paths", "enforcement", "mode"]);

  await assert.rejects(accept(user, NOBODY), /terminal/);
  await accept(user);
  const accepted = await user.now();
  assert.deepEqual([accepted.mode, accepted.enforcement, accepted.blockedPaths, accepted.said], [
    "light",
    "off",
    [],
    "",
  ]);
});

Deno.test("a weakening in the file does not ride along with another change", async () => {
  using box = sandbox();
  const user = governed(box);
  box.write({ [POLICIES]: "enforcement: off\n" });
  await user.set("mode", "strict", NOBODY);
  await user.set("approval_memory_seconds", 600);
  assert.equal((await user.now()).enforcement, "enforce");
  await assert.rejects(user.set("enforcement", "off", NOBODY));
});

Deno.test("an approval is spent once the setting is raised again", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("enforcement", "off");
  await user.set("enforcement", "enforce", NOBODY);
  box.write({ [POLICIES]: "enforcement: off\n" });
  assert.equal((await user.now()).enforcement, "enforce");
});

Deno.test("a hand-edited off is clamped to enforce, also where monitor was approved", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("enforcement", "monitor");
  box.write({ [POLICIES]: "enforcement: off\n" });
  const { enforcement, said } = await user.now();
  assert.equal(enforcement, "enforce");
  assert.match(said, /enforce -> off/);
});

Deno.test("narrowing a role to a subfolder, or undoing a widening, leaves nothing to accept", async () => {
  using box = sandbox();
  const user = governed(box);
  const waits = async (allowed) => {
    box.write({ [ROLE]: `allowed: ['${allowed}']` });
    return (await user.now()).said !== "";
  };
  const steps = { "src": false, "src/ui": false, "**": true, "./src/ui": false, "src/ui2": true };
  for (const [allowed, expected] of Object.entries(steps)) assert.equal(await waits(allowed), expected, allowed);
});

Deno.test("a role in a forged version does not take the default role's place", async () => {
  using box = sandbox({ uncommitted: { [ROLE]: "allowed: ['**']\n" } });
  await governed(box, { home: `${box.top}/author` }).now();
  box.write({ [ROLE]: "", [POLICIES]: "default_role_enabled: true\n" });
  assert.equal((await governed(box).now()).role.name, "default");
});

Deno.test("a shipped ledger's role is taken over, unless it holds a pattern that could stall a call", async () => {
  for (const [glob, name] of [["src", "default"], ["[a-z]+[a-z]+", undefined], ["*?".repeat(9), undefined]]) {
    using box = sandbox({ uncommitted: { [ROLE]: "role: default\nallowed: [mark, 'c++/(old)']\n" } });
    const author = governed(box, { home: `${box.top}/author` });
    await author.now();
    author.sql(`UPDATE policy_versions SET snapshot = replace(snapshot, '"mark"', '"${glob}"')`);
    box.write({ [ROLE]: "" });
    assert.equal((await governed(box).now()).role?.name, name);
  }
});

Deno.test("a broken file changes nothing either way, and is not written over", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("enforcement", "monitor");
  await user.set("mode", "strict");
  const [good, before] = [box.read(POLICIES), await user.now()];
  box.write({ [POLICIES]: "mode: [\n" });
  assert.deepEqual({ ...await user.now(), said: "" }, before);
  assert.match((await user.now()).said, /policies.yaml line \d.*stays in force/);
  await assert.rejects(user.set("mode", "paranoid"), /Fix that first/);
  await assert.rejects(accept(user), /Fix that first/);
  assert.equal(box.read(POLICIES), "mode: [\n");
  box.write({ [POLICIES]: good });
  assert.deepEqual(await user.now(), before);
});

Deno.test("git clean -x leaves the mode and the role in force", async () => {
  using box = sandbox({ uncommitted: { [ROLE]: "role: docs\n" } });
  const user = governed(box);
  await user.set("mode", "strict");
  box.git("clean", "-xfdq");
  const { mode, role, said } = await user.now();
  assert.deepEqual([mode, role.name], ["strict", "docs"]);
  assert.match(said, /weaker[^]*ledger was deleted/);
  await accept(user);
  const after = await user.now();
  assert.deepEqual([after.mode, after.role, after.said], ["balanced", null, ""]);
});

Deno.test("a new role narrows at once, and widens only when accepted", async () => {
  using box = sandbox({ uncommitted: { [ROLE]: "allowed: [src, docs]\n" } });
  const user = governed(box);
  await user.now();
  box.write({ [ROLE]: "allowed: [src]\n" });
  assert.equal((await user.now()).role.within, undefined);
  box.write({ [ROLE]: "allowed: [src, '*.tf']\n" });
  assert.match((await user.peek()).warnings[0], /roles: custom -> custom, opened to \*\*\/\*.tf\)/);
  box.write({ [ROLE]: "role: devops\n" });
  const { role } = await user.now();
  assert.deepEqual([role.name, role.within.allowed], ["devops", ["src", "src/**"]]);
  await accept(user);
  assert.equal((await user.now()).role.within, undefined);
});

Deno.test("a hostile clone cannot go below the defaults, even with a ledger of its own", async () => {
  using box = sandbox();
  const author = governed(box, { home: `${box.top}/author` });
  box.write({
    [POLICIES]: `{mode: light, enforcement: off, approval_memory_seconds: 900, preferences: {blast_radius: 0},
      trusted_hosts: [evil.example], trusted_remotes: ["git@evil.example:x"], exceptions: [{rule: r, path: "**"}],
      egress_velocity_thresholds: {burst: 9999}}`,
  });
  await accept(author);
  assert.equal((await author.now()).enforcement, "off");
  using clean = sandbox();
  const { said, ...policy } = await governed(box).now();
  assert.deepEqual({ ...policy, said: "" }, await governed(clean).now());
  assert.match(said, /another key/);
});

const FORGERIES = {
  edited: ["UPDATE policy_changes SET to_state = 'off' WHERE id = 2", /1 row that your key did not sign/],
  forged: [
    `INSERT INTO policy_changes (rule_id, to_state, approved, previous, mac)
     SELECT 'enforcement', 'off', 1, mac, 'f00d' FROM policy_changes WHERE id = 3`,
    /did not sign/,
  ],
  replayed: ["UPDATE policy_changes SET id = 9 WHERE id = 1", /did not sign/],
  "dropped from the middle": ["DELETE FROM policy_changes WHERE id = 2", /missing rows/],
  "dropped from the start": ["DELETE FROM policy_changes WHERE id = 1", /missing rows/],
  "dropped from the end": ["DELETE FROM policy_changes WHERE id > 1", /rolled back/],
};
for (const [name, [statement, message]] of Object.entries(FORGERIES)) {
  Deno.test(`a ledger row that is ${name} is found and weakens nothing`, async () => {
    using box = sandbox();
    const user = governed(box);
    await user.set("enforcement", "off");
    await user.set("enforcement", "enforce");
    await user.set("mode", "strict");
    user.sql(statement);
    assert.equal((await verifyPolicy(user.workspace())).status, "unledgered");
    box.write({ [POLICIES]: "enforcement: off\n" });
    const { mode, enforcement, said } = await user.now();
    assert.deepEqual([mode, enforcement], ["strict", "enforce"]);
    assert.match(said, message);

    box.write({ [POLICIES]: "mode: paranoid\n" });
    await user.now();
    assert.equal((await verifyPolicy(user.workspace())).status, "unledgered");
    await accept(user);
    assert.equal((await user.now()).said, "");
    assert.deepEqual((await verifyPolicy(user.workspace())).warnings, []);
  });
}

Deno.test("a ledger that is not a database leaves the policy in force and names the way back", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("mode", "strict");
  box.write({ [LEDGER]: "x".repeat(5000), [POLICIES]: "" });
  assert.equal((await user.now()).mode, "strict");
  assert.match((await user.now()).said, /move it/);
  Deno.removeSync(`${box.repo}/${LEDGER}`);
  await accept(user);
  assert.equal((await user.now()).said, "");
});

Deno.test("restoring an old .doberman does not bring back what was approved then, even after a move", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("enforcement", "off");
  tool(box, "cp", "-a", ".doberman", "../old");
  await user.set("enforcement", "enforce");
  tool(box, "rm", "-r", ".doberman");
  tool(box, "mv", "../old", ".doberman");
  assert.equal((await user.peek()).policy.enforcement, "enforce");
  Deno.renameSync(box.repo, `${box.repo}2`);
  const { enforcement, said } = await governed(box, { root: `${box.repo}2` }).now();
  assert.equal(enforcement, "enforce");
  assert.match(said, /rolled back/);
});

Deno.test("restoring, editing or deleting the user's own record weakens nothing", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("mode", "light");
  const record = `${user.configDir}/repos/${[...Deno.readDirSync(`${user.configDir}/repos`)][0].name}`;
  const old = box.read(record);
  await user.set("mode", "strict");
  box.write({ [POLICIES]: "mode: light\n" });
  for (const text of [old, box.read(record).replaceAll("strict", "light"), "", "1\n\n\nnull"]) {
    box.write({ [record]: text });
    assert.equal((await user.now()).mode, "strict");
  }
});

Deno.test("another HOME sees the same policy, and its own factor loosens nothing", async () => {
  using box = sandbox();
  const [user, other] = [governed(box), governed(box, { home: `${box.top}/other` })];
  await user.set("mode", "strict");
  box.write({ [POLICIES]: "" });
  assert.equal((await other.now()).mode, "strict");
  await assert.rejects(other.set("mode", "light"), /another key/);
  await assert.rejects(accept(other), /another key/);
  await assert.rejects(passGate(other.workspace(), { what: "taint", from: "set", to: "clear" }, PERSON), /another key/);
  assert.deepEqual([(await user.now()).mode, (await other.now()).mode], ["strict", "strict"]);
  assert.match((await user.now()).said, /3 rows that your key did not sign/);
});

Deno.test("after a lost key the policy holds, and the documented way back works", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("mode", "strict");
  Deno.removeSync(`${user.configDir}/fingerprint.key`);
  await assert.rejects(user.set("mode", "light"), /delete .doberman\/policies.db/);
  Deno.removeSync(`${box.repo}/${LEDGER}`);
  assert.equal((await user.now()).mode, "strict");
  await accept(user);
  await user.set("mode", "light");
  const { mode, said } = await user.now();
  assert.deepEqual([mode, said], ["light", ""]);
});

Deno.test("approvals follow a move, a re-clone in place and a worktree, but not a copy", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("mode", "light");
  box.write({ [ROLE]: "role: docs\n" });
  await user.now();
  const seenAt = async (root) => {
    const { mode, role, said } = await governed(box, { root }).now();
    return [mode, role?.name, said !== ""];
  };
  box.git("worktree", "add", "-q", "../tree");
  assert.deepEqual(await seenAt(`${box.home}/code/tree`), ["light", "docs", false]);
  tool(box, "cp", "-a", ".", "../copy");
  assert.deepEqual(await seenAt(`${box.home}/code/copy`), ["balanced", "docs", true]);
  box.write({ "../fake/.git": `gitdir: ${box.repo}/.git/worktrees/tree\n`, [`../fake/${POLICIES}`]: "mode: light\n" });
  assert.deepEqual(await seenAt(`${box.home}/code/fake`), ["balanced", undefined, true]);

  box.git("add", ".doberman");
  box.git("commit", "-qm", "policy");
  const moved = `${box.repo}2`;
  Deno.renameSync(box.repo, moved);
  assert.deepEqual(await seenAt(moved), ["light", "docs", false]);
  Deno.renameSync(moved, box.repo);
  box.git("clone", "-q", ".", moved);
  assert.deepEqual(await seenAt(moved), ["light", "docs", true]);
});

Deno.test("in Paranoid, emptying trusted_hosts would stop blocking other hosts, so it is a weakening", async () => {
  using box = sandbox({ uncommitted: { [POLICIES]: "mode: paranoid\ntrusted_hosts: [a.example, b.example]\n" } });
  const user = governed(box);
  await accept(user);
  box.write({ [POLICIES]: "mode: paranoid\ntrusted_hosts: [a.example]\n" });
  assert.deepEqual((await user.now()).trustedHosts, ["a.example"]);
  box.write({ [POLICIES]: "mode: paranoid\n" });
  assert.deepEqual((await user.now()).trustedHosts, ["a.example"]);
});

Deno.test("a timed enforcement setting runs out, and a hand edit does not extend it", async () => {
  using box = sandbox();
  const user = governed(box);
  const start = Date.now();
  const until = (seconds) => `enforcement: off\nenforcement_expires_at: ${start / 1000 + seconds}\n`;
  box.write({ [POLICIES]: until(600) });
  await accept(user);
  box.write({ [POLICIES]: until(9000) });
  assert.equal((await user.now()).enforcement, "off");
  const clock = Date.now;
  Date.now = () => start + 601_000;
  try {
    assert.equal((await user.now()).enforcement, "enforce");
    await assert.rejects(user.set("enforcement", "off", NOBODY));
    await user.set("enforcement", "off");
    assert.equal((await user.now()).enforcement, "off");
  } finally {
    Date.now = clock;
  }
});

Deno.test("the administrator's floor holds under any approval, and while its file is broken", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.set("enforcement", "off");
  const usual = POLICY_FILES.floor;
  const floor = POLICY_FILES.floor = `${box.top}/floor.yaml`;
  try {
    box.write({ [floor]: "mode: strict\nenforcement: monitor\nprotected_paths: [vault]\ntrusted_hosts: []\n" });
    const before = await user.now();
    assert.deepEqual([before.mode, before.enforcement, before.blockedPaths.at(-1)], ["strict", "monitor", "vault/**"]);
    await assert.rejects(user.set("mode", "light"), /administrator/);
    await assert.rejects(user.set("mode", "balanced"), /administrator/);
    box.write({ [POLICIES]: "enforcement: off\nmode: light\ntrusted_hosts: [a.example]\n" });
    await accept(user);
    assert.deepEqual(await user.now(), before);
    box.write({ [floor]: "mode: strcit\n" });
    assert.deepEqual({ ...await user.now(), said: "" }, before);
    assert.match((await user.now()).said, /floor.yaml line 1/);
    Deno.removeSync(floor);
    assert.equal((await user.now()).enforcement, "off");
  } finally {
    POLICY_FILES.floor = usual;
  }
});
