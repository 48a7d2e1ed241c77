import assert from "node:assert/strict";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { SCRIPTED_SERVER } from "../support/mcp.ts";
import { sandbox } from "../support/sandbox.ts";

const COMMENTED = `{
  // "command": "old", "args": ["old"]
  "mcpServers": {
    "a": { "command": "npx", "args": ["-y", "server", "$&"], "env": { "K": "v" } },
    "b": {
      "args": [
        "-y", // always
        "server",
      ],
      "command": "npx"
    },
    "port": { "command": "server", "args": [8080] },
    "bare": { "command": "server" },
    "none": { "command": "server", "args": [] },
    "noted": { "command": "server", "args": [ // why
      "x"] },
    "joined": { "command": "npx -y server" },
    "far": { "type": "http", "url": "https://example.com/mcp" }
  },
  "hooks": { "x": { "command": "npx" } }
}
`;
const FILES = {
  ".mcp.json": COMMENTED,
  ".cursor/mcp.json": `\ufeff${COMMENTED.replaceAll("\n", "\r\n")}`,
  ".gemini/settings.json": "",
  "opencode.json": `{"mcp":{"a":{"type":"local","command":["node", "a.js"]}}}`,
  ".codex/config.toml": `model = "x" # mine\r\n\r\n[mcp_servers.a]\r\ncommand = "npx"\r\nargs = ['-y', "server"]\r\n` +
    `[mcp_servers.bare]\r\n  command = "server" # mine\r\n[mcp_servers.none]\r\ncommand = "server"\r\nargs = []`,
};
const readAll = (box) => Object.fromEntries(Object.keys(FILES).map((name) => [name, raw(box, name)]));
const raw = (box, name) =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(`${box.repo}/${name}`));
const afterServe = (words) => words.slice(words.indexOf("serve"));

Deno.test("wrapping is repeatable, and unwrapping restores every byte", async () => {
  using box = sandbox({ uncommitted: FILES });
  assert.match((await box.run(["mcp", "wrap", "--dry-run"])).stdout, /a: would wrap/);
  assert.deepEqual(readAll(box), FILES);

  assert.match(
    (await box.run(["mcp", "wrap"])).stdout,
    /b: wrapped[^]*port: wrapped[^]*joined: skipped[^]*far: skipped/,
  );
  const wrapped = readAll(box);
  const { mcpServers, hooks } = parse(wrapped[".mcp.json"]);
  assert.deepEqual(afterServe(mcpServers.a.args), ["serve", "--name", "a", "--", "npx", "-y", "server", "$&"]);
  assert.equal(hooks.x.command, "npx");
  assert.deepEqual(afterServe(parse(wrapped["opencode.json"]).mcp.a.command).slice(4), ["node", "a.js"]);
  assert.deepEqual(afterServe(parseToml(wrapped[".codex/config.toml"]).mcp_servers.a.args).slice(4, 6), ["npx", "-y"]);

  assert.match((await box.run(["mcp", "wrap"])).stdout, /a: already wrapped/);
  assert.deepEqual(readAll(box), wrapped);
  await box.run(["mcp", "unwrap"]);
  assert.deepEqual(readAll(box), FILES);
});

Deno.test("a wrapped server really starts, from a linked config and after Doberman has moved", async () => {
  using box = sandbox();
  const moved = { command: "/gone/doberman", args: ["serve", "--", ...SCRIPTED_SERVER] };
  box.write({
    "../dotfiles/mcp.json": JSON.stringify({ mcpServers: { moved, bare: { command: "server" } } }, null, 2),
  });
  Deno.symlinkSync("../dotfiles/mcp.json", `${box.repo}/linked.json`);
  assert.equal((await box.run(["mcp", "wrap", "linked.json"])).code, 0);
  const { moved: { command, args }, bare } = JSON.parse(box.read("../dotfiles/mcp.json")).mcpServers;
  assert.equal(bare.args.at(-1), "server");

  const child = new Deno.Command(command, { args, cwd: box.repo, env: box.env, stdin: "piped", stdout: "piped" })
    .spawn();
  await new Blob([`{"jsonrpc":"2.0","id":1,"method":"ping"}\n`]).stream().pipeTo(child.stdin);
  assert.match(new TextDecoder().decode((await child.output()).stdout), /"ran"/);
});

Deno.test("one broken config is named, and no file is changed", async () => {
  using box = sandbox({ uncommitted: { ...FILES, ".vscode/mcp.json": `{"servers": {` } });
  const { code, stderr } = await box.run(["mcp", "wrap"]);
  assert.equal(code, 1);
  assert.match(stderr, /\.vscode\/mcp\.json.*line 1/);
  assert.deepEqual(readAll(box), FILES);
});
