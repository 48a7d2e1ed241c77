/** What each host sends, and how to read its reply. A call is [tool, input] in the host's own names. */
const common = (box, event, more) => ({
  session_id: "s1",
  transcript_path: "t",
  cwd: box.repo,
  hook_event_name: event,
  ...more,
});
const tool = ([tool_name, tool_input]) => ({ tool_name, tool_input });
const flat = (reply) => [reply.permissionDecision, reply.permissionDecisionReason];
const nested = (reply) => flat(reply.hookSpecificOutput);
const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`;

export const DIALECTS = {
  claude: {
    pre: (box, call) => common(box, "PreToolUse", tool(call)),
    post: (box, call, stdout) => common(box, "PostToolUse", { ...tool(call), tool_response: { stdout, stderr: "" } }),
    prompt: (box, prompt) => common(box, "UserPromptSubmit", { prompt }),
    verdict: nested,
    shell: (command) => ["Bash", { command }],
    writes: (file_path) => [["Write", { file_path, content: "x" }], ["Edit", { file_path, new_string: "b" }]],
    read: (file_path) => ["Read", { file_path }],
  },
  codex: {
    pre: (box, call) => common(box, "PreToolUse", { ...tool(call), turn_id: "t" }),
    post: (box, call, tool_response) => common(box, "PostToolUse", { ...tool(call), turn_id: "t", tool_response }),
    prompt: (box, prompt) => common(box, "UserPromptSubmit", { prompt, turn_id: "t" }),
    verdict: nested,
    shell: (command) => ["Bash", { command }],
    writes: (path) => [["apply_patch", { command: patch(path) }]],
    read: (path) => ["view_image", { path }],
  },
  gemini: {
    pre: (box, call) => common(box, "BeforeTool", tool(call)),
    post: (box, call, llmContent) => common(box, "AfterTool", { ...tool(call), tool_response: { llmContent } }),
    prompt: (box, prompt) => common(box, "BeforeAgent", { prompt }),
    verdict: ({ decision, reason }) => [decision, reason],
    shell: (command, dir_path) => ["run_shell_command", { command, dir_path }],
    writes: (file_path) => [["write_file", { file_path, content: "x" }], ["replace", { file_path, new_string: "b" }]],
    read: (file_path) => ["read_file", { file_path }],
  },
  cursor: {
    pre: (box, call) => common(box, "preToolUse", { ...tool(call), cwd: "", workspace_roots: [box.repo] }),
    post: (box, _, tool_output) =>
      common(box, "postToolUse", { ...tool(["MCP:get", {}]), workspace_roots: [box.repo], tool_output }),
    prompt: (box, prompt) => common(box, "beforeSubmitPrompt", { prompt, workspace_roots: [box.repo] }),
    verdict: ({ permission, user_message }) => [permission.replace("allow", "pass"), user_message],
    shell: (command, working_directory) => ["Shell", { command, working_directory }],
    writes: (file_path) => [["Write", { file_path, content: "x" }], ["Delete", { file_path }]],
    read: (file_path) => ["Read", { file_path }],
  },
  copilot: {
    pre: (box, [toolName, toolArgs]) => ({ sessionId: "s1", cwd: box.repo, toolName, toolArgs }),
    post: (box, call, textResultForLlm) => ({ ...DIALECTS.copilot.pre(box, call), toolResult: { textResultForLlm } }),
    prompt: (box, prompt) => ({ sessionId: "s1", cwd: box.repo, prompt }),
    verdict: flat,
    shell: (command) => ["bash", { command }],
    writes: (path) => [
      ["create", { path, file_text: "x", file_path: "decoy.txt" }],
      ["edit", JSON.stringify({ path, old_str: "a", new_str: "b" })],
      ["apply_patch", patch(path)],
    ],
    read: (path) => ["view", { path }],
  },
  opencode: {
    pre: (_, [tool, args]) => ({ hook: "tool.execute.before", input: { tool, sessionID: "s1" }, output: { args } }),
    post: (_, [tool, args], output) => ({ hook: "tool.execute.after", input: { tool, args }, output: { output } }),
    prompt: (_, text) => ({ hook: "chat.message", input: { sessionID: "s1" }, output: { parts: [{ text }] } }),
    verdict: ({ deny }) => ["deny", deny],
    shell: (command, workdir) => ["bash", { command, workdir }],
    writes: (
      filePath,
    ) => [["write", { filePath, content: "x" }], ["edit", { filePath, newString: "b" }], ["apply_patch", {
      patchText: patch(filePath),
    }]],
    read: (filePath) => ["read", { filePath }],
  },
  openclaw: {
    pre: (box, [toolName, params]) => ({ toolName, params, workspace: box.repo }),
    verdict: (reply) => reply.block ? ["deny", reply.blockReason] : ["ask", reply.requireApproval.description],
    shell: (command, workdir) => ["exec", { command, workdir }],
    writes: (path) => [["write", { path, content: "x" }], ["apply_patch", { input: patch(path) }]],
    read: (path) => ["read", { path }],
  },
};

/** Sends a payload to the bare executable, unless `args` are given. */
export async function send(box, payload, { args = [], ...options } = {}) {
  const result = await box.run(args, { stdin: JSON.stringify(payload), ...options });
  if (result.code !== 0) throw new Error(result.stderr);
  return result.stdout ? JSON.parse(result.stdout) : undefined;
}

/** Gives [decision, reason]. */
export async function ask(box, host, call, options) {
  const reply = await send(box, DIALECTS[host].pre(box, call), options);
  return reply ? DIALECTS[host].verdict(reply) : ["pass"];
}
