import assert from "node:assert/strict";
import { parse } from "yaml";
import { changePolicy } from "../../src/app/change-policy.ts";
import { matchesPath } from "../../src/policy/paths.ts";
import { roleScope } from "../../src/policy/roles.ts";
import { governed, PERSON, POLICIES, ROLE, TEAM } from "../support/policy.ts";
import { sandbox } from "../support/sandbox.ts";

const at = (box, path) =>
  path.startsWith("/") ? { absolute: path, relative: null } : { absolute: `${box.repo}/${path}`, relative: path };

async function read(box, files) {
  box.write({ [POLICIES]: "", [ROLE]: "", [TEAM]: "", ...files });
  return await governed(box).peek();
}

Deno.test("a file means the same however it was saved", async () => {
  using box = sandbox();
  const clean =
    "mode: strict\ndefault_role_enabled: true\napproval_memory_seconds: 60\nprotected_branches:\n  - prod\n";
  const expected = await read(box, { [POLICIES]: clean });
  assert.deepEqual([expected.policy.mode, expected.policy.role.name, expected.warnings], ["strict", "default", []]);
  for (
    const text of [
      clean.replaceAll("\n", "\r\n"),
      clean.replaceAll("\n", "\r"),
      `\uFEFF${clean}`,
      clean.replaceAll(" ", "\u00A0"),
      `---\n# ours\n${clean.replaceAll("\n", "  # why\n")}\n\n`,
      `MODE: Strict\nDefault-Role-Enabled: Yes\napproval_memory_seconds: "60"\nprotected_branches: prod`,
      `version: 1\n${clean}sensitive_paths:\n  # - none yet\npreferences:\nitems: [{id: a}]\n`,
    ]
  ) assert.deepEqual(await read(box, { [POLICIES]: text }), expected, text);
  for (const text of ["\n", "# nothing\n", "---\n", "\uFEFF"]) {
    assert.deepEqual(await read(box, { [POLICIES]: text, [ROLE]: text, [TEAM]: text }), await read(box, {}));
  }
  assert.match((await read(box, { [POLICIES]: "enforcement: off" })).warnings[0], /enforce -> off/);
});

Deno.test("what cannot be read is named with its line", async () => {
  using box = sandbox();
  const cases = [
    [POLICIES, "mode: strict\r\nenforcment: off\r\n", /line 2: enforcment is not a known key/],
    [POLICIES, "\n\npreferences:\n  reversability: 1\n", /line 4: preferences.reversability is not a known key/],
    [POLICIES, "mode: strict\nMode: light\n", /line 2: mode is set twice/],
    [POLICIES, "mode: stict", /line 1: mode must be one of light, balanced/],
    [POLICIES, "mode:strict", /line 1: the file must hold `key: value` lines/],
    [POLICIES, "- mode: strict", /not a list/],
    [POLICIES, "enforcement: false", /enforcement must be one of off, monitor, enforce/],
    [POLICIES, "approval_memory_seconds: 901", /from 0 to 900/],
    [POLICIES, "preferences:\n  blast_radius: 0,8", /line 2: .* from 0 to 1/],
    [POLICIES, "protected_paths:\n  - a\n  - *.pem\n", /line 3: put quotes/],
    [POLICIES, "protected_paths: a, b", /must be a list/],
    [POLICIES, "protected_paths:\n  -a\n  -b", /must be a list/],
    [POLICIES, "protected_paths: ['!keep']", /without `!`/],
    [POLICIES, `protected_paths: ["${"*a".repeat(30)}"]`, /at most 5 wildcards/],
    [POLICIES, "#".repeat(70_000), /larger than 64 KB/],
    [POLICIES, "protected_branches:\n  - 1.10", /line 2: .*put it in quotes/],
    [POLICIES, "commands:\n  - match: {program: x}\n    verdict: PASS", /line 3: .*can only raise/],
    [POLICIES, "commands:\n  - match:\n      program: x\n      flags: -f", /line 4: commands.match.flags is not/],
    [POLICIES, "commands:\n  - match: {program: [terraform apply]}", /bare name/],
    [POLICIES, "commands:\n  - id: a", /line 2: commands.match is missing/],
    [POLICIES, "trusted_hosts: ['*']", /host name/],
    [POLICIES, "trusted_remotes: [origin]", /URL, not its name/],
    [POLICIES, "m\0o\0d\0e\0", /Save it as UTF-8/],
    [POLICIES, "mode: strict\n---\nmode: light\n", /line 2/],
    [POLICIES, "__proto__: {mode: light}", /__proto__ is not a known key/],
    [ROLE, "role: front-end", /role.yaml line 1: role must be one of default, frontend/],
    [ROLE, "name: frontend", /has only a name. Write `role: NAME`/],
    [TEAM, "version: 2", /newer Doberman/],
  ];
  for (const [file, text, message] of cases) assert.match(`${(await read(box, { [file]: text })).warnings}`, message);
  assert.equal((await read(box, { [ROLE]: "rol: docs" })).policy.role.name, "restricted");
  assert.equal((await read(box, { [ROLE]: "Frontend\r\n" })).policy.role.name, "frontend");
  Deno.removeSync(`${box.repo}/${TEAM}`);
  Deno.symlinkSync("/dev/zero", `${box.repo}/${TEAM}`);
  assert.match(`${(await governed(box).peek()).warnings}`, /is a link/);
});

Deno.test("a path pattern covers what a user would expect", async () => {
  using box = sandbox();
  const cases = [
    ["secrets", ["secrets", "secrets/a/b", "app/Secrets/key"], ["secrets.md", "my-secrets/a"]],
    ["secrets/", ["secrets/a", "app/secrets/a"], ["/srv/secrets/a"]],
    ["./secrets", ["secrets/a"], ["app/secrets/a"]],
    ["secrets/**", ["secrets/a/b", "app/secrets/a"], ["secrets2/a"]],
    ["/secrets", ["secrets/a", "/secrets/a"], ["app/secrets/a"]],
    ["*.css", ["a.css", "a/b/.c.CSS"], ["a.css.map"]],
    ["*.d/", ["conf.d/a"], ["conf/a"]],
    ["config\\prod", ["config/prod/db.yml"], ["app/config/prod"]],
    ["db/*", ["db/a", "db/a/b"], ["dbs/a"]],
    ["**/code/**", ["lib/code/a", "code/a"], ["src/a"]],
    ["app/(admin)/[id]", ["app/(admin)/[id]/page.tsx"], ["app/admin/i"]],
    ["routes/[id]+page|x", ["routes/[id]+page|x"], ["routes/iipage", "x"]],
    ["~/notes", [`${box.home}/notes/a`], ["notes/a"]],
    ["re\u0301sume\u0301s", ["r\u00e9sum\u00e9s/a", "re\u0301sume\u0301s/a"], ["resumes/a"]],
    ["D:\\data", ["/data/a"], ["/srv/data/a"]],
    ["~/", [`${box.home}/a`], ["/srv/a"]],
    ["**", ["a", "a/b"], ["/srv/a"]],
  ];
  for (const [pattern, covered, free] of cases) {
    const { policy } = await read(box, { [TEAM]: JSON.stringify({ blocked: [pattern] }) });
    const isCovered = (path) => matchesPath(policy.blockedPaths, at(box, path), box);
    const matched = [...covered, ...free].filter(isCovered);
    assert.deepEqual(matched, covered, pattern);
  }
});

Deno.test("each built-in role allows and stops its examples", async () => {
  using box = sandbox();
  const roles = parse(Deno.readTextFileSync(new URL("../../policies/roles.yaml", import.meta.url)));
  for (const [name, { stop, pass }] of Object.entries(roles)) {
    const { role } = (await read(box, { [ROLE]: `role: ${name}` })).policy;
    assert.deepEqual(
      [...pass, ...stop].filter((path) => roleScope(role, at(box, path), box) === "allowed"),
      pass,
      name,
    );
    assert.equal(roleScope(role, at(box, "/srv/a.ts"), box), "blocked");
  }
});

Deno.test("lists beside a built-in role add to it", async () => {
  using box = sandbox();
  const { policy } = await read(box, {
    [ROLE]: "role: docs\nallowed: site\nblocked: drafts\nprotected_branches: [live]",
  });
  const scopes = ["a.md", "site/a.js", "lib/site/a.js", "docs/drafts/a.md"].map((p) =>
    roleScope(policy.role, at(box, p), box)
  );
  assert.deepEqual(scopes, ["allowed", "allowed", "suspicious", "blocked"]);
  assert.deepEqual(policy.protectedBranches, ["live"]);
});

Deno.test("an edit keeps comments, line ends and the other entries", async () => {
  using box = sandbox();
  const user = governed(box);
  const cases = [
    ["# top\r\nMode: balanced # why\r\n", { key: "mode", set: "strict" }, "# top\r\nmode: strict # why\r\n"],
    ["# only a comment\n", { key: "mode", set: "strict" }, "# only a comment\n\nmode: strict\n"],
    [
      "preferences: # soon\n",
      { key: "preferences.blast_radius", set: 1 },
      "preferences:\n  # soon\n  blast_radius: 1\n",
    ],
    [
      "trusted_hosts: a.example\n",
      { key: "trusted_hosts", add: "b.example" },
      "trusted_hosts:\n  - a.example\n  - b.example\n",
    ],
    [
      "trusted_hosts:\n  - A.example\n  - b.example # ours\n",
      { key: "trusted_hosts", remove: "a.example" },
      "trusted_hosts:\n  - b.example # ours\n",
    ],
  ];
  for (const [before, edit, after] of cases) {
    box.write({ [POLICIES]: before });
    await changePolicy(user.workspace(), [edit], PERSON);
    assert.equal(box.read(POLICIES), after);
  }
});

Deno.test("looking at the policy creates nothing", async () => {
  using box = sandbox();
  for (const args of [["mode"], ["role"], ["trust", "list"], ["policy-history"], ["policy-versions", "--verify"]]) {
    await box.run(args);
  }
  for (const path of [`${box.home}/.config`, `${box.repo}/.doberman`]) assert.throws(() => Deno.statSync(path));
});
