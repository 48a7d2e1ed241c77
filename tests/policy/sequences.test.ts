import assert from "node:assert/strict";
import * as fc from "fast-check";
import { acceptPolicy } from "../../src/app/change-policy.ts";
import { verifyPolicy } from "../../src/app/policy-history.ts";
import { DobermanError } from "../../src/core/errors.ts";
import { governed, LEDGER, NOBODY, PERSON, POLICIES, ROLE, TEAM, tool } from "../support/policy.ts";
import { sandbox } from "../support/sandbox.ts";
import { GIVE_PASSWORD, inTerminal, YES } from "../support/terminal.ts";

/** Each from weakest to strictest. */
const DIALS = {
  mode: ["light", "balanced", "strict", "paranoid"],
  enforcement: ["off", "monitor", "enforce"],
  approval_memory_seconds: [900, 300, 0],
  default_role_enabled: [false, true],
};

/** Measured here, not by the product's own comparison: none of these may fall without a person. */
const strictness = (policy) => ({
  mode: DIALS.mode.indexOf(policy.mode),
  enforcement: DIALS.enforcement.indexOf(policy.enforcement),
  memory: -policy.approvalMemorySeconds,
  role: Number(policy.role !== null),
  docsOnly: Number(JSON.stringify(policy.role).includes('"docs"')),
  vault: Number(policy.blockedPaths.includes("vault")),
  distrust: -policy.trustedHosts.length,
  care: policy.preferences.confidentiality,
});

const dial = fc.constantFrom(...Object.entries(DIALS).flatMap(([key, values]) => values.map((value) => [key, value])));
const line = fc.oneof(
  dial.map(([key, value]) => `${key}: ${value}`),
  fc.constantFrom(
    "trusted_hosts: [a.example]",
    "preferences: {confidentiality: 0.6}",
    "protected_paths: vault",
    "mod: [",
  ),
);
const step = fc.oneof(
  fc.tuple(fc.constantFrom("person", "person", "agent", "other home"), dial),
  fc.tuple(fc.constant("edit"), fc.array(line, { maxLength: 3 }).map((lines) => ({ [POLICIES]: lines.join("\n") }))),
  fc.tuple(
    fc.constant("edit"),
    fc.constantFrom(
      ...["role: docs", "allowed: ['**']", ""].map((text) => ({ [ROLE]: text })),
      ...["blocked: [vault]", "blocked: []", "{"].map((text) => ({ [TEAM]: text })),
      { [LEDGER]: "not a database ".repeat(99) },
    ),
  ),
  fc.tuple(
    fc.constant("sql"),
    fc.constantFrom(
      "UPDATE policy_changes SET approved = 1, to_state = 'off'",
      "DELETE FROM policy_changes WHERE id = (SELECT max(id) FROM policy_changes)",
      "UPDATE policy_versions SET snapshot = replace(snapshot, '\"enforce\"', '\"off\"')",
      "DELETE FROM owner",
    ),
  ),
  fc.tuple(fc.constantFrom("accept", "other home accepts", "back up", "restore", "delete"), fc.constant(null)),
);

Deno.test("whatever is changed or tampered with, only a person with the factor lowers anything", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 20 }), async (steps) => {
    using box = sandbox();
    const [user, other] = [governed(box), governed(box, { home: `${box.top}/other` })];
    let before = strictness(await user.now());
    tool(box, "cp", "-a", ".doberman", "../backup");
    const replace = (from, to) => (tool(box, "rm", "-rf", to), tool(box, "cp", "-a", from, to));
    const acts = {
      person: ([key, value]) => user.set(key, value),
      accept: () => acceptPolicy(user.workspace(), PERSON),
      agent: ([key, value]) => user.set(key, value, NOBODY),
      "other home": ([key, value]) => other.set(key, value),
      "other home accepts": () => acceptPolicy(other.workspace(), PERSON),
      edit: box.write,
      sql: user.sql,
      "back up": () => replace(".doberman", "../backup"),
      restore: () => replace("../backup", ".doberman"),
      delete: () => tool(box, "rm", "-r", ".doberman"),
    };
    for (const [name, argument] of steps) {
      let approved = name === "person" || name === "accept";
      try {
        await acts[name](argument);
      } catch (error) {
        if (!(error instanceof DobermanError)) throw error;
        approved = false;
      }
      const peeked = (await user.peek()).policy;
      const after = strictness(await user.now());
      assert.deepEqual(strictness(peeked), after);
      for (const key of approved ? [] : Object.keys(after)) {
        assert.ok(after[key] >= before[key], `${name}: ${key} fell`);
      }
      before = after;
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 15 });
});

Deno.test("a change that stops at any one of its file writes leaves the old policy or the new", async () => {
  const rename = Deno.renameSync;
  for (const mode of ["light", "paranoid"]) {
    for (let allowed = 0, finished = false; !finished; allowed++) {
      using box = sandbox({ uncommitted: { [POLICIES]: "mode: strict\n" } });
      const user = governed(box);
      let left = allowed;
      Deno.renameSync = (from, to) => left-- > 0 ? rename(from, to) : assert.fail("stopped");
      finished = await user.set("mode", mode).then(() => true, () => false);
      Deno.renameSync = rename;
      const after = await user.now();
      assert.ok((finished ? [mode] : ["strict", mode]).includes(after.mode));
      assert.equal(after.said, "");
      assert.equal((await verifyPolicy(user.workspace())).status, "ok");
    }
  }
});

Deno.test("the executable, killed during a change, leaves the old policy or the new, and no lock", async () => {
  using box = sandbox();
  const user = governed(box);
  await user.now();
  let seconds = 300;
  for (let writes = 1; writes <= 24; writes += 2) {
    using watcher = Deno.watchFs([`${box.repo}/.doberman`, user.configDir]);
    const child = box.spawn(["approvals", "ttl", `${seconds - 1}`]);
    (async () => {
      let seen = 0;
      for await (const { kind } of watcher) {
        if (kind !== "access" && ++seen === writes * 3) return child.kill("SIGKILL");
      }
    })().catch(() => {});
    await child.stdin.close();
    await child.output();
    const { approvalMemorySeconds, said } = await user.now();
    assert.ok([seconds, seconds - 1].includes(approvalMemorySeconds));
    assert.equal(said, "");
    seconds = approvalMemorySeconds;
  }
  assert.equal((await inTerminal(box, ["mode", "light"], [YES, GIVE_PASSWORD])).code, 0);
  assert.match((await box.run(["policy-versions", "--verify"])).stdout, /^ok/);
});

Deno.test("changes that race each other are all kept, on one unbroken chain", async () => {
  using box = sandbox();
  const changes = ["mode strict", "approvals ttl 60", "prefs blast_radius 1", "role enable-default"];
  const results = await Promise.all([...changes.map((change) => box.run(change.split(" "))), box.pre("ls")]);
  assert.deepEqual(results.slice(0, 4).map(({ code }) => code), [0, 0, 0, 0]);
  const { mode, approvalMemorySeconds, preferences, role, said } = await governed(box).now();
  assert.deepEqual([mode, approvalMemorySeconds, preferences.blast_radius, role.name, said], [
    "strict",
    60,
    1,
    "default",
    "",
  ]);
  assert.match((await box.run(["policy-versions", "--verify"])).stdout, /^ok/);
});
