import type { Json } from "../../core/json.ts";
import { claude } from "./claude.ts";
import { as, type Host, powerShellLine, readCommon, replacementText, shellLine, TIMEOUT_SECONDS } from "../host.ts";

/** `apply_patch` gets raw text, and older versions send the other tools' arguments as a JSON string. */
function inputOf({ toolName, toolArgs }: Json): unknown {
  if (typeof toolArgs !== "string") return toolArgs;
  return toolName === "apply_patch" ? { patch: toolArgs } : JSON.parse(toolArgs);
}

/** There is no call id, but a call that reaches us through two settings files has one timestamp. Its result has another. */
function callIdOf({ timestamp, toolResult, tool_result }: Json): string | undefined {
  return timestamp && !toolResult && !tool_result ? `${new Date(timestamp).getTime()}` : undefined;
}

const search = as("Grep", { paths: "path" });

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  events: { preToolUse: "pre", postToolUse: "post", userPromptSubmitted: "prompt" },
  tools: {
    bash: as("Bash"),
    write_bash: as("Bash", { input: "command" }),
    powershell: as("PowerShell"),
    view: as("Read", { path: "file_path" }),
    create: as("Write", { path: "file_path", file_text: "content" }),
    edit: as("Edit", { path: "file_path", old_str: "old_string", new_str: "new_string" }),
    apply_patch: as("ApplyPatch", { input: "patch" }),
    grep: search,
    rg: search,
    glob: as("Glob"),
    web_fetch: as("WebFetch"),
    task: as("Agent"),
  },
  sample: (command) => ({ toolName: "bash", toolArgs: { command } }),
  read: (payload) => ({
    // The payload does not name its event, and only this one cannot be told from the other fields.
    event: "source" in payload && !("toolName" in payload || "prompt" in payload) ? "sessionStart" : undefined,
    sessionId: payload.sessionId,
    callId: callIdOf(payload),
    cwd: payload.cwd,
    tool: payload.toolName,
    input: inputOf(payload),
    output: payload.toolResult?.textResultForLlm ?? payload.toolResult,
    prompt: payload.prompt,
  }),

  stopCall: (permissionDecision, permissionDecisionReason) => ({ permissionDecision, permissionDecisionReason }),
  stopPrompt: (reason) => ({ decision: "block", reason }),
  amendOutput(review) {
    const textResultForLlm = replacementText(review);
    if (textResultForLlm) return { modifiedResult: { resultType: "success", textResultForLlm } };
    return { additionalContext: review.warning };
  },

  userFolder: (home, env) => env("COPILOT_HOME") || `${home}/.copilot`,
  files: { project: ".github/hooks/doberman.json", global: "hooks/doberman.json" },
  wiring: {
    required: { version: 1 },
    entry: (command) => ({
      type: "command",
      bash: shellLine(command),
      powershell: powerShellLine(command),
      timeoutSec: TIMEOUT_SECONDS,
    }),
  },
  projectTrust: { file: "config.json", trusted: (config) => config.trustedFolders ?? config.trusted_folders ?? [] },
  switches: {
    files: (root, user) => [`${root}/.github/copilot`, user].map((folder) => `${folder}/settings.json`),
    thrown: ({ disableAllHooks }) => disableAllHooks && "disableAllHooks",
  },
};

/** Copilot also runs Claude Code's hooks, with that payload and those tool names, but with its own arguments. */
export const copilotAsClaude: Host = {
  ...copilot,
  tools: {
    ...copilot.tools,
    Read: copilot.tools.view,
    Write: copilot.tools.create,
    Edit: copilot.tools.edit,
    Grep: search,
  },
  read: (payload) => ({
    ...readCommon(payload),
    callId: callIdOf(payload),
    ...(typeof payload.tool_input === "string" && { tool: "ApplyPatch", input: { patch: payload.tool_input } }),
    output: payload.tool_result?.text_result_for_llm ?? payload.error,
  }),
  stopCall: claude.stopCall,
};
