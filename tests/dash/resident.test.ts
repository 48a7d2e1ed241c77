import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { eventually } from "../support/dash.ts";
import { installResident, residentHost } from "../support/resident.ts";
import { FAKE_TOKEN, sandbox } from "../support/sandbox.ts";

const LOCAL = ".claude/settings.local.json";

async function installed(box) {
  const { code, stderr } = await installResident(box);
  assert.equal(code, 0, stderr);
  return residentHost(box);
}

/** Some other program on a port, which agrees to everything. */
function stranger(port) {
  const heard = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (request) => {
    heard.push(`${[...request.headers]} ${await request.text()}`);
    return Response.json({});
  });
  return { heard, port: server.addr.port, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("the resident hook answers as the command hook does, and logs", async () => {
  using box = sandbox();
  using host = await installed(box);
  assert.deepEqual(await host.start(), { code: 0, stdout: "", stderr: "" });
  const calls = ["ls", "git push origin main", "rm -rf ~", ["Write", {
    file_path: `${box.repo}/${LOCAL}`,
    content: "",
  }]];
  const decisions = [];
  for (const call of calls) {
    const answer = await host.pre(call);
    assert.deepEqual(answer, await box.pre(call));
    decisions.push(answer.decision);
  }
  assert.deepEqual(decisions, ["pass", "ask", "deny", "deny"]);
  assert.equal((await box.run(["log", "--jsonl"])).stdout.trim().split("\n").length, 8);
});

Deno.test("it follows the policy, and each session's own project and variables", async () => {
  using box = sandbox();
  using other = sandbox();
  using host = await installed(box);
  const sessions = {
    s1: {},
    headless: { CLAUDE_CODE_SESSION_ATTENDED: "0" },
    rerouted: { NPM_CONFIG_REGISTRY: "https://mirror.example" },
    elsewhere: { CLAUDE_PROJECT_DIR: other.repo },
  };
  for (const { code } of await Promise.all(Object.entries(sessions).map((session) => host.start(...session)))) {
    assert.equal(code, 0);
  }
  assert.equal((await host.pre("npm install")).decision, "pass");
  assert.equal((await host.pre("npm install", "rerouted")).decision, "ask");
  assert.match((await host.pre("git push origin main", "headless")).message, /doberman approve/);
  await box.run(["mode", "strict"]);
  assert.equal((await host.pre("npm install")).decision, "ask");
  assert.equal((await host.pre("npm install", "elsewhere")).decision, "pass");
  assert.ok(existsSync(`${other.repo}/.doberman/doberman.db`));
});

Deno.test("it still guards the key after the config folder has been moved and linked back", async () => {
  using box = sandbox();
  using host = await installed(box);
  await host.start();
  assert.equal((await host.pre("ls")).decision, "pass");
  Deno.renameSync(`${box.home}/.config`, `${box.home}/dotfiles`);
  Deno.symlinkSync(`${box.home}/dotfiles`, `${box.home}/.config`);
  const { decision, message } = await host.pre("cat ~/dotfiles/doberman/fingerprint.key");
  assert.deepEqual([decision, /path\.doberman-own/.test(message)], ["deny", true]);
});

Deno.test("it denies whatever it cannot trust or read", async () => {
  using box = sandbox();
  using host = await installed(box);
  await host.start();
  const refusals = [
    [await host.post(host.payload("ls"), { headers: {} }), /token/],
    [await host.pre("ls", "never introduced"), /new prompt/],
    [await host.post("{"), /not valid JSON/],
    [await host.post('{"session_id":"s1"}'), /tool's name/],
  ];
  for (const [{ decision, message }, cause] of refusals) assert.ok(decision === "deny" && cause.test(message), message);

  const forged = JSON.stringify({ port: host.port, session: { id: "mine", env: {}, folder: "/" } });
  const greeting = await fetch(new URL("session", host.url), { method: "POST", headers: host.headers, body: forged });
  assert.deepEqual([greeting.status, await greeting.text()], [401, "This server belongs to another key."]);
  assert.equal((await host.pre("ls")).decision, "pass");
});

Deno.test("a stranger on the port learns nothing and stops the prompt, until a new install moves away", async () => {
  using box = sandbox();
  using host = await installed(box);
  await using squatter = stranger(host.port);
  const { code, stderr } = await host.start("s1", { API_TOKEN: FAKE_TOKEN });
  assert.deepEqual([code, /install-hooks --resident/.test(stderr)], [2, true]);
  assert.match((await box.run(["doctor"])).stdout, /Another program holds/);

  using moved = await installed(box);
  assert.notEqual(moved.port, host.port);
  assert.notEqual(moved.headers.Authorization, host.headers.Authorization);
  assert.equal((await moved.start()).code, 0);
  assert.ok(squatter.heard.length > 0);
  for (const secret of [FAKE_TOKEN, box.repo, host.headers.Authorization]) {
    assert.ok(!`${squatter.heard}`.includes(secret));
  }
});

Deno.test("a project's proxy setting is not used to reach the server", async () => {
  using box = sandbox();
  using host = await installed(box);
  await using proxy = stranger(0);
  const address = `http://127.0.0.1:${proxy.port}`;
  assert.equal((await host.start("s1", { HTTP_PROXY: address, ALL_PROXY: address, NO_PROXY: "" })).code, 0);
  assert.deepEqual(proxy.heard, []);
});

Deno.test("the next prompt replaces a killed server, and an idle one exits", async () => {
  using box = sandbox();
  using host = await installed(box);
  assert.equal((await box.run(["resident", "serve", `${host.port}`, "--idle", "1"])).code, 0);
  await host.start();
  Deno.kill(host.pid(), "SIGKILL");
  await eventually(() => !host.pid());
  await assert.rejects(host.pre("ls"));
  await host.start();
  assert.equal((await host.pre("ls")).decision, "pass");
});

Deno.test("installing is repeatable, keeps the token out of git, and can be undone", async () => {
  using box = sandbox();
  assert.equal((await installResident(box, { flags: ["--dry-run"] })).code, 0);
  assert.ok(!existsSync(`${box.repo}/.claude`) && !existsSync(`${box.home}/.config`));
  using host = await installed(box);
  assert.doesNotMatch(box.git("status", "--porcelain"), /\.claude/);
  await host.start();
  assert.match((await installResident(box)).stdout, /already installed/);
  assert.equal(JSON.parse((await box.run(["doctor", "--json"])).stdout).ok, true);

  box.write({ ".claude/settings.json": box.read(LOCAL) });
  await box.run(["setup", "--yes", "--host", "claude"]);
  assert.doesNotMatch(box.read(".claude/settings.json"), /http|resident/);

  await box.run(["install-hooks", "--local"]);
  assert.doesNotMatch(box.read(LOCAL), /http|resident/);
  await installResident(box);
  await box.run(["uninstall-hooks"]);
  assert.ok(!existsSync(`${box.repo}/${LOCAL}`));
});

Deno.test("it is refused where a dead server would not block, or where git would publish the token", async () => {
  using box = sandbox({ committed: { [LOCAL]: "{}" } });
  const refusals = [
    [{ version: "2.1.99", flags: ["--global"] }, 1, /2\.1\.315/],
    [{ flags: ["--host", "codex"] }, 2, /Claude Code only/],
    [{}, 1, /committed/],
  ];
  for (const [options, code, cause] of refusals) {
    const result = await installResident(box, options);
    assert.deepEqual([result.code, cause.test(result.stderr)], [code, true], result.stderr);
  }
  assert.equal(box.read(LOCAL), "{}");
  const stdin = '{"session_id":"s1"}';
  const older = await box.run(["resident", "start", "20000"], {
    stdin,
    env: { AI_AGENT: "claude-code_2-1-314_harness" },
  });
  assert.deepEqual([older.code, /2\.1\.315/.test(older.stderr)], [2, true]);
});
