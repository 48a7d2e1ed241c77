import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { failClosedLine } from "../../src/hosts/host.ts";
import { Settings } from "../../src/hosts/settings.ts";
import { sandbox } from "../support/sandbox.ts";
import { DIALECTS } from "./payloads.ts";

const FILE = ".claude/settings.json";
const CODEX_CONFIG = "../../.codex/config.toml";
const THEIRS = `{ "hooks": [{ "type": "command", "command": "lint" }] }`;
const ALL = Object.keys(DIALECTS).flatMap((host) => ["--host", host]);

async function succeeds(box, ...args) {
  const { code, stdout, stderr } = await box.run(args);
  assert.equal(code, 0, stderr);
  return stdout + stderr;
}

/** Every file but the repo's own history. */
function snapshot(folder, files = {}) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (!isDirectory) files[`${folder}/${name}`] = Deno.readTextFileSync(`${folder}/${name}`);
    else if (name !== ".git") snapshot(`${folder}/${name}`, files);
  }
  return files;
}

for (const scope of [[], ["--global"]]) {
  Deno.test(`installing for every host ${scope} is repeatable, and uninstalling leaves no file behind`, async () => {
    using box = sandbox();
    const before = snapshot(box.home);
    assert.match(await succeeds(box, "install-hooks", ...ALL, ...scope, "--dry-run"), /would install/);
    assert.deepEqual(snapshot(box.home), before);
    await succeeds(box, "install-hooks", ...ALL, ...scope);
    const installed = snapshot(box.home);
    assert.equal((await succeeds(box, "install-hooks", ...ALL, ...scope)).match(/already installed/g).length, 7);
    assert.deepEqual(snapshot(box.home), installed);
    await succeeds(box, "uninstall-hooks", ...ALL, ...scope);
    assert.deepEqual(snapshot(box.home), before);
  });
}

const SAVED_WITH = {
  "one line": `{"model":"opus"}`,
  "tabs": `{\n\t"model": "opus"\n}\n`,
  "CRLF and a byte order mark": `\uFEFF{\r\n    "model": "opus"\r\n}\r\n`,
  "comments": `// mine\n{\n  /* a */ "model": "opus" // why, really\n  // last\n}\n`,
  "nothing but a comment inside": `{\n  // later\n}\n`,
  "a trailing comma": `{\n  "model": "opus",\n}\n`,
  "commented hooks":
    `{\n  "hooks": {\n    "PreToolUse": [\n      ${THEIRS} // lint\n    ],\n    "Stop": [${THEIRS}]\n  },\n  "url": "http://x"\n}`,
};
for (const [name, text] of Object.entries(SAVED_WITH)) {
  Deno.test(`settings saved with ${name} come back byte for byte`, async () => {
    using box = sandbox({ uncommitted: { [FILE]: text } });
    const read = () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(`${box.repo}/${FILE}`));
    const output = await succeeds(box, "install-hooks");
    assert.equal(/ignores .* comment or a trailing comma/.test(output), name.includes("comm"));
    const errors = [];
    const { hooks } = parse(read().replace("\uFEFF", ""), errors, { allowTrailingComma: true });
    assert.deepEqual(errors, []);
    assert.equal(hooks.PreToolUse.at(-1).hooks[0].onFailure, "block");
    if (text.includes("\r")) assert.doesNotMatch(read(), /[^\r]\n/);
    await succeeds(box, "uninstall-hooks");
    assert.equal(read(), text);
  });
}

Deno.test("a file, list or object that was empty before installing is still there after uninstalling", async () => {
  using box = sandbox();
  const cases = [
    ...["", "\r\n", "{}", "{ }\n", `{"hooks": {}}`].map((text) => ["claude", FILE, text]),
    ["claude", FILE, `{"model": "opus", "hooks": {"PreToolUse": [], "Stop": []}}`],
    ["cursor", ".cursor/hooks.json", `{ "version": 1 }`],
    ["cursor", ".cursor/hooks.json", `{ "version": 1, "hooks": {} }`],
    ["codex", CODEX_CONFIG, ""],
  ];
  for (const [host, file, text] of cases) {
    box.write({ [file]: text });
    const before = snapshot(box.home);
    for (const command of ["install-hooks", "install-hooks", "uninstall-hooks"]) {
      await succeeds(box, command, "--host", host);
    }
    assert.deepEqual(snapshot(box.home), before);
  }
});

Deno.test("removing what was added restores any JSON, however it is laid out", async () => {
  const layout = fc.constantFrom("", " ", "\t", "    ");
  const object = fc.dictionary(fc.constantFrom("a", "b", "c//d"), fc.jsonValue({ maxDepth: 2 }));
  await fc.assert(
    fc.property(object, layout, (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      const settings = new Settings("file", text);
      settings.add(["new", -1], { x: 1 });
      assert.deepEqual(JSON.parse(settings.text), { ...JSON.parse(text), new: [{ x: 1 }] });
      settings.remove(["new"]);
      assert.equal(settings.text, text);
    }),
    { seed: 6 },
  );
});

Deno.test("what the user adds beside our hooks survives uninstalling", async () => {
  using box = sandbox({ uncommitted: { [FILE]: "" } });
  await succeeds(box, "install-hooks");
  const settings = JSON.parse(box.read(FILE));
  settings.hooks.PreToolUse[0].hooks.push({ command: "lint" });
  settings.hooks.PostToolUse.push({ hooks: [{ command: "other hook pre" }] });
  box.write({ [FILE]: JSON.stringify({ ...settings, model: "opus" }, null, 2) });
  await succeeds(box, "uninstall-hooks");
  assert.deepEqual(JSON.parse(box.read(FILE)), {
    hooks: {
      PreToolUse: [{ hooks: [{ command: "lint" }] }],
      PostToolUse: [{ hooks: [{ command: "other hook pre" }] }],
    },
    model: "opus",
  });
});

Deno.test("a link into dotfiles stays a link, and the file keeps its mode", async () => {
  using box = sandbox({ uncommitted: { "../../dotfiles/claude.json": "{}\n", "../../.claude/x": "" } });
  const [link, target] = [`${box.home}/.claude/settings.json`, `${box.home}/dotfiles/claude.json`];
  Deno.chmodSync(target, 0o664);
  Deno.symlinkSync("../dotfiles/claude.json", link);
  await succeeds(box, "install-hooks", "--global");
  assert.match(box.read(target), /PreToolUse/);
  await succeeds(box, "uninstall-hooks", "--global");
  assert.ok(Deno.lstatSync(link).isSymlink);
  assert.deepEqual([box.read(target), Deno.statSync(target).mode & 0o777], ["{}\n", 0o664]);
});

Deno.test("a file that cannot be used is left untouched with the reason, and so are the other hosts' files", async () => {
  using box = sandbox({ uncommitted: { [FILE]: "" } });
  const cases = [
    [`{\n"a": 1\n"b": 2}`, /line 3/],
    ["[]", /not hold a JSON object/],
    [`{"hooks": []}`, /"hooks" is not an object/],
    [`{"hooks": {"PreToolUse": {}}}`, /"hooks.PreToolUse" is not a list/],
    [`{"hooks": {}, "hooks": {}}`, /"hooks" appears twice/],
    [new Uint8Array([0xff, 0xfe, 0x7b, 0, 0x7d, 0]), /not UTF-8/],
  ];
  for (const [content, reason] of cases) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(`${box.repo}/${FILE}`, bytes);
    const { code, stderr } = await box.run(["install-hooks", "--host", "gemini", "--host", "claude"]);
    assert.equal(code, 1);
    assert.match(stderr, reason);
    assert.deepEqual(Deno.readFileSync(`${box.repo}/${FILE}`), bytes);
    assert.ok(!existsSync(`${box.repo}/.gemini`));
  }
});

Deno.test("scopes go to their own files, and one that a host lacks is refused", async () => {
  using box = sandbox();
  await succeeds(box, "install-hooks", "--local", "--path", "src");
  assert.match(box.read(".claude/settings.local.json"), /ConfigChange/);
  const moved = `${box.home}/moved`;
  const env = { CLAUDE_CONFIG_DIR: moved, GEMINI_CLI_HOME: moved, XDG_CONFIG_HOME: moved };
  await box.run(["install-hooks", "--global", ...ALL], { env });
  for (const file of ["settings.json", ".gemini/settings.json", "opencode/plugins/doberman.js"]) {
    assert.match(box.read(`${moved}/${file}`), /"hook"|hook pre/);
  }
  assert.match(await succeeds(box, "uninstall-hooks"), /still has local hooks: .* --host claude --local/);
  assert.equal((await box.run(["install-hooks", "--host", "codex", "--local"])).code, 2);
  assert.equal((await box.run(["install-hooks", "--global", "--local"])).code, 2);
});

Deno.test("Codex's trust is recorded beside the user's own configuration, and taken back", async () => {
  using box = sandbox();
  for (
    const config of [
      `# mine\nmodel = "x"\n`,
      `model = "x"\r\n[tui]\r\nbell = true`,
      `[hooks.state."other"]\ntrusted_hash = "1"\n\n`,
    ]
  ) {
    box.write({ [CODEX_CONFIG]: config });
    await succeeds(box, "install-hooks", "--host", "codex", "--global");
    const { state } = parseToml(box.read(CODEX_CONFIG)).hooks;
    assert.match(state[`${box.home}/.codex/hooks.json:pre_tool_use:0:0`].trusted_hash, /^sha256:[\da-f]{64}$/);
    await succeeds(box, "uninstall-hooks", "--host", "codex", "--global");
    assert.equal(box.read(CODEX_CONFIG), config);
  }
});

Deno.test("a table that Codex appends after our trust records survives them", async () => {
  using box = sandbox({ uncommitted: { [CODEX_CONFIG]: `model = "x"` } });
  await succeeds(box, "install-hooks", "--host", "codex");
  box.write({ [CODEX_CONFIG]: `${box.read(CODEX_CONFIG)}\n# mine\n[tui]\nbell = true\n` });
  await succeeds(box, "uninstall-hooks", "--host", "codex");
  assert.equal(box.read(CODEX_CONFIG), `model = "x"\n# mine\n[tui]\nbell = true\n`);
});

Deno.test("a shell entry passes any path as one word, and exits 2 when the program is missing", () => {
  const sh = (command) => new Deno.Command("sh", { args: ["-c", failClosedLine(command)] }).outputSync();
  const path = `/my tools/it's "here"/$HOME/\`x\`/doberman`;
  assert.equal(new TextDecoder().decode(sh(["printf", "%s|", path]).stdout), `${path}|`);
  assert.equal(sh([path]).code, 2);
});

Deno.test("the OpenClaw plugin relays each verdict", async () => {
  using box = sandbox();
  assert.match(await succeeds(box, "install-hooks", "--host", "openclaw"), /openclaw plugins install --link/);
  const script = `
    const { default: plugin } = await import("${pathToFileURL(`${box.home}/.openclaw/doberman/index.js`)}");
    const hooks = {};
    const agent = { resolveAgentWorkspaceDir: () => "${box.repo}" };
    plugin.register({ on: (name, hook) => hooks[name] = hook, runtime: { agent } });
    for (const command of ["ls", "git push origin main", "touch .doberman/x"]) {
      const reply = await hooks.before_tool_call({ toolName: "exec", params: { command } }, { agentId: "main" });
      console.log(Object.keys(reply).join());
    }`;
  const args = ["eval", "--no-config", script];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, env: box.env, clearEnv: true }).output();
  assert.equal(new TextDecoder().decode(stdout), "\nrequireApproval\nblock,blockReason\n");
});
