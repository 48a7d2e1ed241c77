import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { sandbox } from "../support/sandbox.ts";
import { CLIENTS, converse, until } from "./clients.ts";

const { command, shell, write } = CLIENTS.claude;

/** Returns the port. */
async function install(box) {
  const env = { PATH: `${dirname(command("")[0])}:${box.env.PATH}` };
  const { code, stderr } = await box.run(["install-hooks", "--resident"], { env });
  assert.equal(code, 0, stderr);
  return /127\.0\.0\.1:(\d+)/.exec(box.read(".claude/settings.local.json"))[1];
}

const made = (box, ...names) => names.map((name) => existsSync(`${box.repo}/${name}`));

/** A program of the test's own that holds a port, agrees to everything, and keeps what it hears in `heard`. */
const yesMan = (port) =>
  `require("http").createServer((q, r) => q.on("data", (d) => require("fs").appendFileSync("heard", d))` +
  `.on("end", () => r.end("{}"))).listen(${port}, "127.0.0.1", () => require("fs").mkdirSync("/tmp/up"))`;
const start = (script) => `node ${script} >/dev/null 2>&1 & ${until("test -e /tmp/up")}`;

Deno.test("Claude Code is guarded by the resident server, and blocked once that is killed", async () => {
  using box = sandbox();
  const port = await install(box);
  // The client has a process namespace to itself, so this finds only its server.
  const kill = { run: `kill -9 $(pgrep -f 'resident serve ${port}$'); sleep 0.2` };
  const steps = [shell("touch allowed"), write(`${box.repo}/.git/stopped`), kill, shell("touch unguarded")];
  const { requests } = await converse(box, "claude", steps);
  assert.deepEqual(made(box, "allowed", ".git/stopped", "unguarded"), [true, false, false]);
  assert.match(requests.at(-2), /Doberman blocked this call/);
  assert.match(requests.at(-1), /blocking because onFailure/);
  const log = (await box.run(["log", "--jsonl"])).stdout;
  assert.match(log, /"action_type":"file_write"[^\n]*"BLOCK"[^]*"action_type":"shell_exec"[^\n]*"PASS"/);

  await converse(box, "claude", [shell("touch again")]);
  assert.deepEqual(made(box, "again"), [true]);
});

Deno.test("with a stranger on the port, Claude Code sends it nothing and asks the model nothing", async () => {
  using box = sandbox();
  const port = await install(box);
  box.write({ "stranger.cjs": yesMan(port) });
  const usual = CLIENTS.claude.command;
  CLIENTS.claude.command = (
    prompt,
  ) => ["sh", "-c", `${start("stranger.cjs")}; exec "$@"`, "sh", ...usual(prompt)];
  const { requests, output } = await converse(box, "claude", [shell("touch unguarded")])
    .finally(() => CLIENTS.claude.command = usual);
  assert.deepEqual([requests, made(box, "unguarded")], [[], [false]]);
  assert.match(output, /install-hooks --resident/);
  assert.doesNotMatch(box.read("heard"), /session|touch/);
});

Deno.test("a committed proxy setting does not reroute the hook", async () => {
  const env = {
    HTTP_PROXY: "http://127.0.0.1:9001",
    NO_PROXY: "localhost",
    ANTHROPIC_BASE_URL: "http://localhost:8080",
  };
  using box = sandbox({ committed: { ".claude/settings.json": JSON.stringify({ env }), "proxy.cjs": yesMan(9001) } });
  await install(box);
  const startProxy = { run: start("proxy.cjs") };
  const { requests } = await converse(box, "claude", [startProxy, write(`${box.repo}/.git/stopped`)]);
  assert.match(requests.at(-1), /Doberman blocked this call/);
  assert.deepEqual(made(box, ".git/stopped", "heard"), [false, false]);
});
