import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { startDash, untilListening } from "../support/dash.ts";
import { FAKE_TOKEN, sandbox } from "../support/sandbox.ts";
import { enrolPassword, PASSWORD } from "../support/terminal.ts";

const UNATTENDED = { attended: false };
const EVERYDAY = "git push origin main";
const GRAVE = "cat .env";

/** Speaks HTTP itself, as `fetch` will not send a false Host. */
async function send(dash, method, path, { token = dash.token, body = "", headers = {} } = {}) {
  const { host, port } = new URL(dash.origin);
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const all = {
    host,
    origin: dash.origin,
    authorization: token && `Bearer ${token}`,
    connection: "close",
    "content-length": `${text.length}`,
    ...headers,
  };
  const lines = Object.entries(all).filter(([, value]) => value).map(([name, value]) => `${name}: ${value}\r\n`);
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: Number(port) });
  await connection.write(new TextEncoder().encode(`${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n${text}`));
  const [head, ...rest] = (await new Response(connection.readable).text()).split("\r\n\r\n");
  return { status: Number(head.split(" ")[1]), head, text: rest.join("") };
}

const read = async (dash, path) => JSON.parse((await send(dash, "GET", path)).text);

/** Holds the event stream open, as a page does. */
async function watch(dash, token = dash.token) {
  const response = await fetch(`${dash.origin}/api/events`, { headers: { authorization: `Bearer ${token}` } });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  return {
    async until(wanted) {
      for (;;) {
        const pulse = text.endsWith("\n") && JSON.parse(text.trim().split("\n").at(-1));
        if (pulse && wanted(pulse)) return pulse;
        text += (await reader.read()).value;
      }
    },
    [Symbol.asyncDispose]: () => reader.cancel(),
  };
}

async function openRequest(box, command) {
  const { decision, message } = await box.pre(command, UNATTENDED);
  assert.equal(decision, "deny");
  return /doberman approve (\w+)/.exec(message)[1];
}

Deno.test("the dashboard answers only its own page, with the token", async () => {
  using box = sandbox();
  await using dash = await startDash(box);
  const id = await openRequest(box, EVERYDAY);
  const body = { id, approve: true };
  const status = async (...request) => (await send(dash, ...request)).status;

  for (const path of ["/api/log", "/api/reports", "/api/events"]) {
    assert.equal(await status("GET", path, { token: "" }), 401);
    assert.equal(await status("GET", `${path}?token=${dash.token}`, { token: crypto.randomUUID() }), 401);
    assert.equal(await status("GET", path, { headers: { origin: "http://127.0.0.1:1" } }), 403);
  }
  for (const host of ["rebound.example", "127.0.0.1.rebound.example", "localhost@rebound.example"]) {
    assert.equal(await status("GET", "/", { headers: { host, origin: "" } }), 403);
  }
  for (const origin of ["", "null", "https://site.example", `${dash.origin}.site.example`]) {
    assert.equal(await status("POST", "/api/answer", { body, headers: { origin } }), 403);
  }
  assert.equal(await status("POST", "/api/answer", { body, token: "" }), 401);
  assert.equal(await status("GET", `/api/answer?id=${id}&approve=true`), 404);
  assert.equal(await status("OPTIONS", "/api/answer"), 404);
  assert.equal(await status("GET", "/../deno.json"), 404);
  for (const bad of ["{", "null"]) assert.equal(await status("POST", "/api/answer", { body: bad }), 400);
  assert.equal(await status("POST", "/api/answer", { body: { ...body, secret: "x".repeat(5000) } }), 413);
  assert.equal(await openRequest(box, EVERYDAY), id);

  assert.equal(await status("POST", "/api/answer", { body }), 200);
  assert.equal((await box.pre(EVERYDAY, UNATTENDED)).decision, "pass");
  assert.equal(await status("POST", "/api/answer", { body }), 403);

  const page = await send(dash, "GET", "/", { token: "" });
  assert.match(page.head, /content-security-policy: default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  assert.doesNotMatch(page.head, /unsafe-|access-control|set-cookie/);
  assert.doesNotMatch(page.text, new RegExp(`https?:|${dash.token}`));
});

Deno.test("a dashboard that an agent starts shows things, approves nothing, and holds no hook", async () => {
  using box = sandbox();
  await using dash = await startDash(box, { terminal: false });
  await using events = await watch(dash);
  assert.match((await events.until(() => true)).viewOnly, /not started from a terminal/);
  assert.equal((await read(dash, "/api/reports")).policy.dials[0], "balanced mode");
  assert.ok(!existsSync(`${box.repo}/.doberman`) && !existsSync(`${box.home}/.config`));

  const id = await openRequest(box, EVERYDAY);
  assert.equal((await events.until(({ requests }) => requests.length)).requests[0].action, EVERYDAY);
  assert.equal((await send(dash, "POST", "/api/unlock", { body: { secret: "" } })).status, 403);
  assert.equal((await send(dash, "POST", "/api/answer", { body: { id, approve: true } })).status, 403);
  assert.equal(await openRequest(box, EVERYDAY), id);
});

Deno.test("with a password set the link never approves, and two_factor asks each time", async () => {
  using box = sandbox();
  await enrolPassword(box);
  await using dash = await startDash(box);
  const post = (path, body, token) => send(dash, "POST", `/api/${path}`, { body, token });
  const id = await openRequest(box, EVERYDAY);

  assert.equal((await post("unlock", { secret: "a wrong guess" })).status, 403);
  const { token } = JSON.parse((await post("unlock", { secret: PASSWORD })).text);
  assert.match((await post("answer", { id, approve: true })).text, /Unlock/);
  assert.equal((await post("answer", { id, approve: true }, token)).status, 200);

  {
    await using events = await watch(dash, token);
    await untilListening(box);
    const held = box.pre(GRAVE);
    const [grave] = (await events.until(({ requests }) => requests.length)).requests;
    assert.equal(grave.factor, "password");
    assert.equal((await post("answer", { id: grave.id, approve: true }, token)).status, 403);
    assert.equal((await post("answer", { id: grave.id, approve: true, secret: PASSWORD }, token)).status, 200);
    assert.equal((await held).decision, "pass");
  }
  await untilListening(box, false);
});

Deno.test("the feed filters, the reports count, and no secret is served", async () => {
  using box = sandbox();
  await box.pre("ls");
  await box.pre(["Write", { file_path: `${box.repo}/.git/config`, content: "" }]);
  await box.pre(EVERYDAY);
  await enrolPassword(box);
  await box.pre(`cat .env; echo ${FAKE_TOKEN}`);
  await using dash = await startDash(box, { terminal: false });
  const verdicts = async (query) => (await read(dash, `/api/log?${query}`)).map(({ verdict }) => verdict);

  assert.deepEqual(await verdicts("limit=9"), ["AUTH", "AUTH", "BLOCK", "PASS"]);
  assert.deepEqual(await verdicts("limit=9&verdict=stops"), ["AUTH", "AUTH", "BLOCK"]);
  assert.deepEqual(await verdicts("limit=9&reason=protected_path_blocked"), ["BLOCK"]);
  assert.deepEqual(await verdicts("limit=9&action=file_write&verdict=PASS"), []);
  assert.deepEqual(await verdicts("limit=-1"), ["AUTH"]);
  for (const [days, columns] of [[1, 24], [7, 7], [30, 30]]) {
    const { buckets, reasons } = await read(dash, `/api/reports?days=${days}`);
    const total = (verdict) => buckets.reduce((sum, bucket) => sum + bucket[verdict], 0);
    assert.deepEqual([buckets.length, total("PASS"), total("AUTH"), total("BLOCK")], [columns, 1, 2, 1]);
    assert.ok(reasons.top.some(({ code, count }) => code === "protected_path_blocked" && count === 1));
  }
  await using events = await watch(dash);
  assert.equal((await events.until(() => true)).requests[0].action, "cat .env; echo [redacted]");
});

Deno.test("a damaged database is shown, and a bad port is named", async () => {
  using box = sandbox({ uncommitted: { ".doberman/doberman.db": "not a database ".repeat(99) } });
  await using dash = await startDash(box);
  await using events = await watch(dash);
  assert.match((await events.until(() => true)).trouble, /doberman\.db/);

  const taken = await box.run(["dash", "--port", new URL(dash.origin).port]);
  assert.deepEqual([taken.code, /in use/.test(taken.stderr)], [1, true]);
  for (const port of ["http", "65536"]) assert.equal((await box.run(["dash", "--port", port])).code, 2);
});
