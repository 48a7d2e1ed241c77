import { createInterface } from "node:readline";
import { Readable } from "node:stream";

export const SCRIPTED_SERVER = [Deno.execPath(), "run", "-A", "--no-config", `${import.meta.dirname}/mcp-server.js`];

export const tool = (name, description = "A tool.") => ({ name, description, inputSchema: { type: "object" } });
export const TOOLS = ["echo", "read_file", "write_file", "bash", "last"].map((name) => tool(name));

/** What makes a request one of 2026-07-28. */
export const modern = (capabilities = {}) => ({
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": capabilities,
});

export const textOf = (reply) => reply.result.content.map(({ text }) => text).join("\n");

/** A bare client, joined through the proxy to the scripted server. Use with `await using`. */
export function connect(box, { tools = TOOLS, env = {}, args = ["--name", "shop", "--", ...SCRIPTED_SERVER] } = {}) {
  const files = { RECEIVED: `${box.top}/received`, TOOLS: `${box.top}/tools.json` };
  const offer = (list) => box.write({ [files.TOOLS]: JSON.stringify(list) });
  offer(tools);
  box.write({ [files.RECEIVED]: "" });
  const child = box.spawn(["serve", ...args], { env: { ...files, ...env } });
  const input = child.stdin.getWriter();
  const lines = createInterface({ input: Readable.fromWeb(child.stdout) })[Symbol.asyncIterator]();
  const stderr = new Response(child.stderr).text();
  // A test that waits for a message which never comes should fail, not hang.
  const watchdog = setTimeout(() => child.kill(), 30_000);
  child.status.then(() => clearTimeout(watchdog));
  let lastId = 0;

  const client = {
    child,
    stderr,
    offer,
    write: (text) => input.write(new TextEncoder().encode(`${text}\n`)),
    send: (message) => client.write(JSON.stringify({ jsonrpc: "2.0", ...message })),
    nextLine: async () => (await lines.next()).value,
    next: async () => JSON.parse(await client.nextLine() ?? `{"ended": ${JSON.stringify(await stderr)}}`),
    /** Returns the next message, which need not be the reply. */
    request: (method, params) => client.send({ id: ++lastId, method, params }).then(client.next),
    call: (name, input = {}, extra = {}) => client.request("tools/call", { name, arguments: input, ...extra }),
    received: () => box.read(files.RECEIVED).split("\n").filter(Boolean),
    receivedCalls: () => client.received().map((line) => JSON.parse(line)).filter((m) => m.method === "tools/call"),
    async close() {
      await input.close().catch(() => {});
      await stderr;
      return child.status;
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      while (await client.nextLine() !== undefined);
    },
  };
  return client;
}
