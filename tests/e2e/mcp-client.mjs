/** Usage: node mcp-client.mjs NODE_MODULES SCENARIO COMMAND... Prints all that the official client saw, as JSON. */
import { createRequire } from "node:module";
import process from "node:process";

const [modules, scenario, command, ...args] = process.argv.slice(2);
const sdk = (path) => createRequire(`${modules}/`)(`@modelcontextprotocol/sdk/${path}.js`);
const types = sdk("types");

const seen = [];
const note = async (step) => seen.push(await Promise.resolve(step).catch((error) => error.message));
const capabilities = { sampling: {}, elicitation: { form: {} }, roots: {} };
const client = new (sdk("client/index").Client)({ name: "test", version: "1" }, { capabilities });
const call = (name, input = {}, options) => note(client.callTool({ name, arguments: input }, undefined, options));

client.setRequestHandler(types.ListRootsRequestSchema, () => ({ roots: [{ uri: `file://${process.cwd()}` }] }));
client.setRequestHandler(types.CreateMessageRequestSchema, ({ params }) => {
  seen.push(params.messages);
  return { model: "none", role: "assistant", content: { type: "text", text: "sampled" } };
});
client.setRequestHandler(types.ElicitRequestSchema, ({ params }) => {
  seen.push(params.message);
  return { action: "accept", content: params.requestedSchema.properties.approve ? { approve: true } : { name: "x" } };
});

const SCENARIOS = {
  async filesystem() {
    await note(client.listTools());
    await call("write_file", { path: `${process.cwd()}/src/new.ts`, content: "export const é = 1;\n" });
    await call("edit_file", { path: "src/new.ts", edits: [{ oldText: "1", newText: "2" }] });
    await call("read_multiple_files", { paths: ["README.md", "src/new.ts"] });
    await call("list_directory", { path: "src" });
    await call("read_text_file", { path: "missing.txt" });
  },
  async stops() {
    await call("write_file", { path: ".git/description", content: "changed" });
    await call("write_file", { path: ".github/workflows/ci.yml", content: "on: pull_request\n" });
  },
  async everything() {
    await note([client.getServerVersion(), client.getServerCapabilities(), client.getInstructions()]);
    await call("get-roots-list");
    await note(client.listTools());
    await call("echo", { message: "héllo" });
    await call("get-tiny-image");
    await call("get-structured-content", { location: "Chicago" });
    await call("get-sum", { a: "not a number" });
    await call("trigger-long-running-operation", { duration: 0.6, steps: 3 }, { onprogress() {} });
    await call("trigger-sampling-request", { prompt: "say something" });
    await call("trigger-elicitation-request");
    const { resources } = await client.listResources();
    for (const { uri } of resources) await note(client.readResource({ uri }));
    await note(client.listResourceTemplates());
    await note(client.listPrompts());
    await note(client.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } }));
    await note(client.getPrompt({ name: "missing" }));
    const research = { name: "simulate-research-query", arguments: { topic: "dogs" } };
    for await (const { type, result } of client.experimental.tasks.callToolStream(research, undefined, { task: {} })) {
      if (type !== "taskStatus") seen.push([type, result?.content]);
    }
  },
  async pages() {
    let cursor;
    do await note({ nextCursor: cursor } = await client.listTools({ cursor })); while (cursor !== undefined);
  },
};

const transport = new (sdk("client/stdio").StdioClientTransport)({ command, args, env: process.env });
// Noted here, because the client drops a notification that arrives together with the result.
transport.onmessage = ({ method, params }) => method === "notifications/progress" && seen.push(params);
await client.connect(transport);
await SCENARIOS[scenario]();
await client.close();
console.log(JSON.stringify(seen));
