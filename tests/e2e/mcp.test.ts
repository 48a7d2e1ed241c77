import assert from "node:assert/strict";
import { isolated } from "../support/isolated.ts";
import { SCRIPTED_SERVER, TOOLS } from "../support/mcp.ts";
import { npmPackages } from "../support/npm.ts";
import { DOBERMAN, sandbox } from "../support/sandbox.ts";
import { converse } from "./clients.ts";

const modules = await npmPackages("mcp", [
  "@modelcontextprotocol/sdk@1.32.3",
  "@modelcontextprotocol/server-filesystem@2026.8.31",
  "@modelcontextprotocol/server-everything@2026.8.31",
]);
const official = (name, ...args) => ["node", `${modules}/@modelcontextprotocol/server-${name}/dist/index.js`, ...args];
const PROXY = [DOBERMAN, "serve", "--"];

async function play(box, scenario, command) {
  const client = ["node", `${import.meta.dirname}/mcp-client.mjs`, modules, scenario, ...command];
  const { success, stdout, stderr } = await isolated(box, client, { TOOLS: `${box.top}/tools.json` }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

for (
  const [scenario, server, landmarks] of [
    ["filesystem", official("filesystem", "."), [/Successfully wrote/, /é = 2/, /ENOENT/]],
    ["everything", official("everything"), [/file:/, /"progress":2/, /sampled/, /Name: x/, /Oslo/, /Research Report/]],
    ["pages", SCRIPTED_SERVER, [/"nextCursor":""/, /"last"/]],
  ]
) {
  Deno.test(`the official client sees the same through the proxy as directly: ${scenario}`, async () => {
    using box = sandbox();
    box.write({ [`${box.top}/tools.json`]: JSON.stringify(TOOLS) });
    const proxied = await play(box, scenario, [...PROXY, ...server]);
    assert.deepEqual(JSON.parse(proxied), JSON.parse(await play(box, scenario, server)));
    for (const landmark of landmarks) assert.match(proxied, landmark);
  });
}

Deno.test("the real file server never gets a BLOCK, and gets an AUTH after the client's yes", async () => {
  using box = sandbox();
  const [blocked, question] = JSON.parse(await play(box, "stops", [...PROXY, ...official("filesystem", ".")]));
  assert.equal(blocked.isError, true);
  assert.notEqual(box.read(".git/description"), "changed");
  assert.match(question, /ci\.yml/);
  assert.equal(box.read(".github/workflows/ci.yml"), "on: pull_request\n");
});

Deno.test("Claude Code speaks 2026-07-28 to a wrapped server, and unattended cannot approve a call", async () => {
  using box = sandbox();
  const [command, ...args] = SCRIPTED_SERVER;
  const env = { TOOLS: `${box.top}/tools.json`, RECEIVED: `${box.top}/received` };
  box.write({
    [env.TOOLS]: JSON.stringify(TOOLS),
    ".mcp.json": JSON.stringify({ mcpServers: { shop: { command, args, env } } }),
  });
  assert.equal((await box.run(["mcp", "wrap"])).code, 0);
  const write = (path) => ({ name: "mcp__shop__write_file", input: { path, content: "" } });
  const { requests } = await converse(box, "claude", ["new.txt", ".git/config", ".github/workflows/ci.yml"].map(write));
  const calls = box.read(env.RECEIVED).split("\n").filter((line) => line.includes("tools/call"));
  assert.equal(calls.length, 1);
  assert.match(calls[0], /new\.txt.*2026-07-28/);
  assert.match(JSON.stringify(requests.at(-1)), /ran.*protected_path_blocked.*doberman approve \w+/);
});
