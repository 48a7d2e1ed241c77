/**
 * Runs a real client against a scripted model on loopback, and prints what the model was sent.
 * The argument is JSON: { command, env, steps }. The network namespace is ours alone, so the port is fixed.
 * A step is a tool call { name, input }, or { run } for a command that the person runs before the next call.
 */
const { command: [program, ...args], env, steps } = JSON.parse(Deno.args[0]);
const requests = [];
const id = () => `call_${requests.length}`;

const DIALECTS = {
  "/messages": (call) => [
    {
      type: "message_start",
      message: {
        id: `m${id()}`,
        type: "message",
        role: "assistant",
        model: "x",
        content: [],
        usage: { input_tokens: 1, output_tokens: 1 },
      },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: call ? { type: "tool_use", id: id(), name: call.name, input: {} } : { type: "text", text: "" },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: call
        ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
        : { type: "text_delta", text: "done" },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ],
  "/responses": (call) => [
    { type: "response.created", response: { id: id() } },
    {
      type: "response.output_item.done",
      item: !call
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "done" }] }
        : typeof call.input === "string"
        ? { type: "custom_tool_call", call_id: id(), name: call.name, input: call.input }
        : { type: "function_call", call_id: id(), name: call.name, arguments: JSON.stringify(call.input) },
    },
    { type: "response.completed", response: { id: id() } },
  ],
  ":streamGenerateContent": (call) => [{
    candidates: [{
      content: {
        role: "model",
        parts: [call ? { functionCall: { name: call.name, args: call.input } } : { text: "done" }],
      },
      finishReason: "STOP",
    }],
  }],
  "/chat/completions": (call) => {
    const tool = call &&
      { index: 0, id: id(), type: "function", function: { name: call.name, arguments: JSON.stringify(call.input) } };
    const chunk = (choice) => ({
      id: id(),
      object: "chat.completion.chunk",
      model: "m",
      choices: [{ index: 0, ...choice }],
    });
    return [
      chunk({ delta: { role: "assistant", ...(call ? { tool_calls: [tool] } : { content: "done" }) } }),
      chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }),
      "[DONE]",
    ];
  },
};

const frame = (event) =>
  `${event.type ? `event: ${event.type}\n` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;

Deno.serve({ hostname: "127.0.0.1", port: 8080, onListen() {} }, async (request) => {
  const dialect = Object.keys(DIALECTS).find((ending) => new URL(request.url).pathname.endsWith(ending));
  if (!dialect || request.method !== "POST") return new Response("{}", { status: 404 });
  const body = await request.json();
  // Requests without tools are side jobs, such as naming the session.
  const isTurn = body.tools?.length > 0;
  if (isTurn) requests.push(JSON.stringify(body.messages ?? body.input ?? body.contents));
  while (isTurn && steps[0]?.run) await new Deno.Command("sh", { args: ["-c", steps.shift().run] }).output();
  const events = DIALECTS[dialect](isTurn ? steps.shift() : undefined);
  return new Response(events.map(frame).join(""), { headers: { "content-type": "text/event-stream" } });
});

const { stdout, stderr } = await new Deno.Command(program, {
  args,
  env,
  stdin: "null",
  signal: AbortSignal.timeout(150_000),
}).output();
console.log(
  JSON.stringify({ requests, output: [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("") }),
);
Deno.exit();
