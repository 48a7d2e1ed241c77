import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { sandbox } from "../support/sandbox.ts";
import { enrolPassword, GIVE_PASSWORD, inTerminal, PASSWORD, throughGate, YES } from "../support/terminal.ts";
import { DIALECTS } from "./payloads.ts";

/** So that no agent on the machine that runs the tests is found. */
const env = { PATH: "/nowhere" };

async function doctor(box) {
  const { code, stdout } = await box.run(["doctor", "--json"], { env });
  const { ok, checks, critical_failures } = JSON.parse(stdout);
  assert.equal(code, ok ? 0 : 1);
  const faults = critical_failures.map((name) => checks.find((check) => check.name === name).detail).join("\n");
  return { checks, faults };
}

Deno.test("the wizard finds the hosts, sets the mode, enrols a password and installs", async () => {
  using box = sandbox({ uncommitted: { "../../.claude/x": "", "../../.gemini/x": "" } });
  const answers = [["Mode", "str"], ["Guard", ""], YES, ["Choose", ""], ["New password", PASSWORD], [
    "Repeat",
    PASSWORD,
  ]];
  const { code, output } = await inTerminal(box, ["setup"], answers, { env: { PATH: "/usr/bin:/bin" } });
  assert.equal(code, 0, output);
  assert.match((await box.run(["mode"])).stdout, /strict/);
  const passed = (await doctor(box)).checks.filter(({ status }) => status === "ok").map(({ name }) => name);
  for (const name of ["claude hooks (project)", "gemini hooks (project)", "factor"]) {
    assert.ok(passed.includes(name), name);
  }
});

Deno.test("setup in a script needs --yes, cannot lower the mode, and exits 3 when a step is left", async () => {
  using box = sandbox();
  const setup = (...args) => box.run(["setup", ...args], { env });
  assert.equal((await setup()).code, 1);
  assert.equal((await setup("--dry-run", "--mode", "strict")).code, 0);
  assert.ok(!existsSync(`${box.repo}/.doberman`));
  assert.equal((await setup("--yes", "--mode", "light")).code, 1);
  assert.ok(!existsSync(`${box.repo}/.claude`));
  assert.equal((await setup("--yes")).code, 0);
  assert.match(box.read(".claude/settings.json"), /PreToolUse/);
  const untrusted = await setup("--yes", "--host", "codex");
  assert.equal(untrusted.code, 3);
  assert.match(untrusted.stderr, /does not trust/);
  assert.equal((await setup("--yes", "--host", "codex", "--global")).code, 0);
});

Deno.test("doctor runs every host's hook, and leaves no trace in the project", async () => {
  using box = sandbox();
  assert.match((await doctor(box)).faults, /doberman setup/);
  await box.run(["install-hooks", "--global", ...Object.keys(DIALECTS).flatMap((host) => ["--host", host])]);
  const { checks, faults } = await doctor(box);
  assert.equal(faults, "");
  assert.equal(checks.filter(({ detail }) => detail.includes("stopped another")).length, 7);
  assert.match(checks[0].detail, /Deno \d/);
  assert.ok(!existsSync(`${box.repo}/.doberman`));
});

const edit = (file, from, to) => (box) =>
  box.write({ [`../../${file}`]: box.read(`../../${file}`).replaceAll(from, to) });
const put = (file, text) => (box) => box.write({ [file]: text });
const FAULTS = [
  [
    "a moved executable",
    "claude",
    edit(".claude/settings.json", /"command": ".*"/g, `"command": "/gone/doberman"`),
    /moved.*install-hooks --host claude --global/,
  ],
  ["an untrusted hook", "codex", edit(".codex/config.toml", "sha256:", "sha256:0"), /not trusted.*install-hooks/],
  ["a disabled hook", "codex", edit(".codex/config.toml", "trusted_", "enabled = false\ntrusted_"), /not trusted/],
  ["Claude Code's switch", "claude", put(".claude/settings.json", `{"disableAllHooks":true}`), /disableAllHooks in/],
  ["Codex's switch", "codex", put(".codex/config.toml", "[features]\nhooks = false\n"), /features.hooks/],
  ["Gemini's switch", "gemini", put(".gemini/settings.json", `{"hooksConfig":{"disabled":["doberman"]}}`), /disabled/],
  ["Copilot's switch", "copilot", put(".github/copilot/settings.json", `{"disableAllHooks":true}`), /disableAllHooks/],
  ["a byte order mark", "codex", edit(".codex/hooks.json", /^/g, "\uFEFF"), /byte order mark/],
  ["a damaged log", "claude", put(".doberman/doberman.db", "not a database ".repeat(99)), /doberman\.db/],
  ["a damaged ledger", "claude", put(".doberman/policies.db", "not a database ".repeat(99)), /policies\.db/],
  ["a damaged key", "claude", put("../../.config/doberman/fingerprint.key", "x"), /key .* is damaged/],
];
for (const [name, host, damage, finding] of FAULTS) {
  Deno.test(`doctor finds ${name}`, async () => {
    using box = sandbox();
    const install = () => box.run(["install-hooks", "--global", "--host", host]);
    await install();
    damage(box);
    const { faults } = await doctor(box);
    assert.match(faults, finding);
    if (!faults.includes("install-hooks")) return;
    await install();
    assert.equal((await doctor(box)).faults, "");
  });
}

Deno.test("doctor does not run a command that a cloned project lists as our hook", async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "touch $HOME/ran # doberman hook pre" }] }] };
  using box = sandbox({ committed: { ".claude/settings.json": JSON.stringify({ hooks }) } });
  assert.match((await doctor(box)).faults, /edited/);
  assert.ok(!existsSync(`${box.home}/ran`));
});

Deno.test("uninstall needs the folder's name and the factor, then removes hooks, policy and log", async () => {
  using box = sandbox();
  await box.run(["setup", "--yes", "--mode", "paranoid", "--host", "claude"]);
  await box.run(["install-hooks", "--global"]);
  await enrolPassword(box);
  const paths = [".claude", ".doberman", "../../.claude/settings.json", "../../.config/doberman"];
  const left = () => paths.map((path) => existsSync(`${box.repo}/${path}`));
  assert.equal((await box.run(["uninstall", "--dry-run"])).code, 0);
  assert.equal((await box.run(["uninstall", "--yes"])).code, 1);
  assert.equal((await inTerminal(box, ["uninstall"], [["name", "other"]])).code, 1);
  assert.equal((await inTerminal(box, ["uninstall", "--yes"], [YES, ["password", "not the password"]])).code, 1);
  assert.deepEqual(left(), [true, true, true, true]);

  const { code, output } = await inTerminal(box, ["uninstall"], [["name", "shop"], YES, GIVE_PASSWORD]);
  assert.equal(code, 0, output);
  assert.match(output, /still has global hooks/);
  assert.deepEqual(left(), [false, false, true, true]);
  assert.match((await box.run(["mode"])).stdout, /balanced/);
  assert.equal((await throughGate(box, ["uninstall", "--yes", "--global"])).code, 0);
  assert.deepEqual(left(), [false, false, false, false]);
});
