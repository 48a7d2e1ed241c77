import type { Json } from "../../core/json.ts";
import { as, failClosedLine, type Host, readCommon, TIMEOUT_SECONDS } from "../host.ts";

/** A window can hold several projects. */
function projectOf({ workspace_roots: roots, cwd }: Json): string | undefined {
  return roots?.find((root: string) => `${cwd}/`.startsWith(`${root}/`)) ?? roots?.[0];
}

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  events: { preToolUse: "pre", postToolUse: "post", beforeSubmitPrompt: "prompt" },
  tools: {
    Shell: (input) => ({ tool: "Bash", input, workdir: input.working_directory || input.cwd }),
    Read: as("Read", { path: "file_path" }),
    Write: as("Write", { path: "file_path", contents: "content" }),
    Delete: as("Delete", { path: "file_path" }),
    Task: as("Agent"),
  },
  sample: (command) => ({ tool_name: "Shell", tool_input: { command } }),
  read: (payload) => ({
    ...readCommon(payload),
    sessionId: payload.conversation_id,
    project: projectOf(payload),
    tool: payload.tool_name?.replace(/^MCP:/, "mcp__cursor__"),
    output: payload.tool_output,
    ...(payload.hook_event_name === "beforeShellExecution" &&
      { event: "preToolUse", tool: "Shell", input: { command: payload.command } }),
  }),

  // Under `failClosed`, silence counts as a failure.
  pass: (event) => event === "pre" ? { permission: "allow" } : event === "prompt" ? { continue: true } : {},
  stopCall: (_, reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  stopPrompt: (reason) => ({ continue: false, user_message: reason }),
  amendOutput: ({ masked, withheld, warning }) => ({
    updated_mcp_tool_output: withheld ?? masked,
    additional_context: warning,
  }),

  userFolder: (home) => `${home}/.cursor`,
  files: { project: ".cursor/hooks.json", global: "hooks.json" },
  wiring: {
    required: { version: 1 },
    entry: (command) => ({ command: failClosedLine(command), timeout: TIMEOUT_SECONDS, failClosed: true }),
  },
};
