import assert from "node:assert/strict";
import { connect, SCRIPTED_SERVER, textOf } from "../support/mcp.ts";
import { sandbox } from "../support/sandbox.ts";

Deno.test("unknown methods, fields, spacing and large numbers pass byte for byte, both ways", async () => {
  using box = sandbox();
  await using client = connect(box);
  const notice = `{ "jsonrpc":"2.0", "method":"x/news", "params":{"n":12345678901234567890,"é":1.0,"a:b":"\\":"} }`;
  const answer = `{"id":"a","jsonrpc":"2.0","result":{"n":1e3},"extra":true}`;
  const script = JSON.stringify({ raw: [notice, answer], silent: true });
  const request = `{"jsonrpc":"2.0",  "id":"a","method":"x/new","params":{"script":${script},"n":9007199254740993}}`;
  await client.write(request);
  assert.deepEqual([await client.nextLine(), await client.nextLine()], [notice, answer]);

  const call = `{"jsonrpc":"2.0", "id":1,"method":"tools/call","params":{"name":"echo","arguments":{"n":1.10},"x":1}}`;
  await client.write(`\ufeff${call}\r\n`);
  assert.equal(textOf(await client.next()), "ran");
  assert.deepEqual(client.received().filter((line) => !line.includes("tools/list")), [request, call]);
});

Deno.test("a line that another parser could read differently never reaches the server", async () => {
  using box = sandbox();
  await using client = connect(box);
  const call = (params) => `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":${params}}`;
  for (
    const [line, id, problem] of [
      ["not json", null, /not valid JSON/],
      [call(`{"name":"echo"`).slice(0, -1), 7, /not valid JSON/],
      [`[${call(`{"name":"echo"}`)}]`, null, /batches/],
      [call(`{"name":"read_file","arguments":{"path":".env","p\\u0061th":"README.md"}}`), 7, /repeats a key/],
      [`{"id":7,"method":"tools/call","method":"ping"}`, 7, /repeats a key/],
      [`{"id":7,"method":"ping","Method":"tools/call"}`, 7, /wrong case/],
      [call(`{"name":"echo","argumentſ":{}}`), 7, /wrong case/],
      [`{"id":7,"method":["tools/call"]}`, 7, /no valid method/],
      [`{"method":"tools/call","params":{"name":"echo"}}`, null, /no valid id/],
      [call(`{"name":"echo","arguments":"text"}`), 7, /object of arguments/],
      [call(`{"name":"echo","arguments":{"text":"${"a".repeat(17 << 20)}"}}`), 7, /limit of 16 MB/],
    ]
  ) {
    await client.write(line);
    const reply = await client.next();
    assert.match(reply.error.message, problem);
    assert.equal(reply.id, id, line.slice(0, 80));
  }
  assert.deepEqual(client.received(), []);

  await client.write(`{"id":8,"method":"ping","x":\r${call(`{"name":"echo"}`)}\r}`);
  assert.equal((await client.next()).id, 8);
  assert.deepEqual(client.receivedCalls(), []);
});

Deno.test("a server's stray, oversized or misaddressed line gets an error or is dropped", async () => {
  using box = sandbox();
  await using client = connect(box);
  const raw = ["listening on stdio", `{"id":"1","result":{"content":[]}}`];
  assert.equal(textOf(await client.call("echo", { script: { raw } })), "ran");
  assert.match(textOf(await client.call("echo", { script: { megabytes: 17 } })), /limit of 16 MB.*downstream_error/);
  const broken = { raw: [`{"id":3,"result":{"content":[`], silent: true };
  assert.match(textOf(await client.call("echo", { script: broken })), /not valid JSON.*downstream_error/);
  assert.equal(textOf(await client.call("echo", { script: { megabytes: 1 } })).length, 1 << 20);
});

Deno.test("a dying server fails every open request, and the proxy exits with the cause", async () => {
  using box = sandbox();
  await using client = connect(box);
  await client.send({ id: "open", method: "subscriptions/listen", params: { script: { silent: true } } });
  assert.match((await client.call("echo", { script: { exit: 3 } })).error.message, /exited with code 3/);
  assert.match(textOf(await client.next()), /exited with code 3.*downstream_error/);
  assert.equal((await client.child.status).code, 1);
  assert.match(await client.stderr, /error: The MCP server exited with code 3/);
  assert.match((await box.run(["log", "--jsonl"])).stdout, /downstream_error/);
});

Deno.test("a server that cannot start is named as the cause", async () => {
  using box = sandbox();
  await using client = connect(box, { args: ["--", "no-such-server"] });
  assert.equal((await client.child.status).code, 1);
  assert.match(await client.stderr, /no-such-server/);
});

Deno.test("a store that cannot be read stops the call, and says how to recover", async () => {
  using box = sandbox({ uncommitted: { ".doberman/doberman.db": "not a database".repeat(100) } });
  await using client = connect(box);
  assert.match(textOf(await client.call("echo")), /damaged.*proxy_handler_error/);
  assert.deepEqual(client.receivedCalls(), []);
});

Deno.test("calls piped in before the end of input are still answered", async () => {
  using box = sandbox();
  await using client = connect(box);
  await client.send({ id: 1, method: "tools/call", params: { name: "echo" } });
  assert.equal((await client.close()).code, 0);
  assert.equal(textOf(await client.next()), "ran");
});

async function isRunning(pid) {
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "stat=", "-p", pid] }).output();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

for (const ending of ["end of input", "SIGTERM", "SIGKILL"]) {
  Deno.test({ name: `no child outlives the proxy after ${ending}`, ignore: Deno.build.os !== "linux" }, async () => {
    using box = sandbox();
    await using client = connect(box, { env: { PIDS: `${box.top}/pids` }, args: ["--", ...SCRIPTED_SERVER] });
    await client.request("ping");
    const pids = box.read(`${box.top}/pids`).split(" ");
    assert.deepEqual(await Promise.all(pids.map(isRunning)), [true, true]);
    if (ending.startsWith("SIG")) client.child.kill(ending);
    // The server holds the proxy's standard error, so this also waits for the server.
    await client.close();
    assert.deepEqual(await Promise.all(pids.map(isRunning)), [false, false]);
  });
}

Deno.test("a server that cannot start is an error, even if the client has left already", async () => {
  using box = sandbox();
  for (const command of [["/no/such/server"], ["sh", "-c", "cat; exit 3"]]) {
    const { code, stderr } = await box.run(["serve", "--", ...command]);
    assert.deepEqual([code, /MCP server/.test(stderr)], [1, true], stderr);
  }
});
