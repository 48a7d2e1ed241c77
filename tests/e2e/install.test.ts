import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { systemLibrary } from "../../src/store/sqlite-library.ts";
import { isolated } from "../support/isolated.ts";
import { sandbox } from "../support/sandbox.ts";

const project = resolve(import.meta.dirname, "../..");

function run([program, ...args], cwd = project) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Returns a way to run commands with no network, an empty PATH, and every system library but SQLite. */
function bareMachine(box) {
  const [libraries, all, visible] = [dirname(systemLibrary()), `${box.top}/all`, `${box.top}/visible`];
  for (const folder of [all, visible]) Deno.mkdirSync(folder);
  for (const name of readdirSync(libraries).filter((name) => !name.startsWith("libsqlite3"))) {
    Deno.symlinkSync(`${all}/${name}`, `${visible}/${name}`);
  }
  const mounts = ["--ro-bind", libraries, all, "--ro-bind", visible, libraries];
  return async (command) => {
    const { code, stdout, stderr } = await isolated(box, [...mounts, "/usr/bin/env", ...command]).output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
    return new TextDecoder().decode(stdout);
  };
}

async function assertGuards(box, offline, doberman) {
  await offline(["PATH=", doberman, "install-hooks", "--host", "claude"]);
  const { command, args = [] } = JSON.parse(box.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const hook = (tool_name, tool_input) => {
    const payload = { hook_event_name: "PreToolUse", session_id: "s", cwd: box.repo, tool_name, tool_input };
    box.write({ "../payload.json": JSON.stringify(payload) });
    return offline(["PATH=", "/bin/sh", "-c", `${[command, ...args].join(" ")} < ../payload.json`]);
  };
  assert.equal(await hook("Bash", { command: "ls src" }), "");
  assert.match(await hook("Write", { file_path: `${box.repo}/.git/config`, content: "" }), /"deny"/);
  assert.match(await offline(["PATH=", doberman, "log", "--jsonl"]), /"BLOCK".*\n.*"PASS"/);
  assert.ok(readdirSync(`${box.home}/.config/doberman`).some((name) => name.startsWith("libsqlite3")));
}

Deno.test("installed from the release archive, it guards a repo with no network and no SQLite", async () => {
  using box = sandbox();
  const out = `${box.top}/release`;
  const archive = run([Deno.execPath(), "task", "-q", "release", "--allow-fallback-runtime", "--out", out]).trim();
  const licences = run(["tar", "-xzOf", archive, "--wildcards", "*/THIRD-PARTY-LICENSES"]);
  for (const name of ["Deno", "SQLite", "picomatch@"]) assert.match(licences, new RegExp(`^${name}`, "m"));
  const offline = bareMachine(box);
  await offline(["sh", `${out}/install.sh`, archive]);
  await assertGuards(box, offline, `${box.home}/.local/bin/doberman`);
});

Deno.test("built in a clone that is then deleted, it guards a repo with no network and no SQLite", async () => {
  using box = sandbox();
  const clone = `${box.top}/clone`;
  run(["git", "clone", "-q", pathToFileURL(project).href, clone]);
  run([Deno.execPath(), "task", "compile"], clone);
  Deno.renameSync(`${clone}/dist/doberman`, `${box.home}/doberman`);
  Deno.removeSync(clone, { recursive: true });
  await assertGuards(box, bareMachine(box), `${box.home}/doberman`);
});
