import { as, type Host, type Json, powerShellLine, replacementText, shellLine, TIMEOUT_SECONDS } from "../host.ts";

/** `apply_patch` gets raw text, and older versions send the other tools' arguments as a JSON string. */
function inputOf({ toolName, toolArgs }: Json): unknown {
  if (typeof toolArgs !== "string") return toolArgs;
  return toolName === "apply_patch" ? { patch: toolArgs } : JSON.parse(toolArgs);
}

/** The payload does not name its event. */
function eventOf(payload: Json): string {
  if ("toolName" in payload) return "toolResult" in payload ? "postToolUse" : "preToolUse";
  return "prompt" in payload ? "userPromptSubmitted" : "source" in payload ? "sessionStart" : "";
}

const search = as("Grep", { paths: "path" });

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",
  program: "copilot",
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
  recognises: (payload) => "sessionId" in payload || "toolName" in payload,
  read: (payload) => ({
    event: eventOf(payload),
    sessionId: payload.sessionId,
    cwd: payload.cwd,
    tool: payload.toolName,
    input: inputOf(payload),
    output: payload.toolResult?.textResultForLlm,
    failed: payload.toolResult?.resultType === "failure",
    prompt: payload.prompt,
  }),

  stopCall: (permissionDecision, permissionDecisionReason) => ({ permissionDecision, permissionDecisionReason }),
  stopPrompt: (reason) => ({ decision: "block", reason }),
  amendOutput(review) {
    const textResultForLlm = replacementText(review);
    if (textResultForLlm) return { modifiedResult: { resultType: "success", textResultForLlm } };
    return { additionalContext: review.warning };
  },

  userFolder: ".copilot",
  userFolderVariable: "COPILOT_HOME",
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
};
