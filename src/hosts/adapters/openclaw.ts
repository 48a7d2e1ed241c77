import { dirname } from "../../core/posix.ts";
import { as, type Host, shell, shellLine } from "../host.ts";
import { pluginPreamble } from "../plugin.ts";

const PLUGIN = `
export default {
  id: "doberman",
  name: "Doberman",
  register(api) {
    const guard = (hook) => (event, { agentId, sessionKey }) => {
      const workspace = api.runtime.agent.resolveAgentWorkspaceDir(api.config, agentId);
      return ask({ ...event, hook, workspace, sessionKey });
    };
    // The lowest priority runs last, so no other plugin changes the call after we have judged it.
    api.on("before_tool_call", guard("before_tool_call"), { priority: -1000 });
    api.on("after_tool_call", guard("after_tool_call"));
  },
};
`;

const block = (blockReason: string) => ({ block: true, blockReason });

export const openclaw: Host = {
  name: "openclaw",
  title: "OpenClaw",
  events: { before_tool_call: "pre", after_tool_call: "post" },
  tools: {
    exec: shell("workdir"),
    code_mode_exec: as("JavaScript", { command: "code" }),
    read: as("Read", { path: "file_path" }),
    write: as("Write", { path: "file_path" }),
    edit: as("Edit", { path: "file_path", oldText: "old_string", newText: "new_string" }),
    apply_patch: as("ApplyPatch", { input: "patch" }),
    web_fetch: as("WebFetch"),
    web_search: as("WebSearch"),
  },
  sample: (command) => ({ toolName: "exec", params: { command } }),
  read: (payload) => ({
    event: payload.hook,
    sessionId: payload.sessionKey,
    callId: payload.toolCallId,
    project: payload.workspace,
    cwd: payload.workspace,
    tool: payload.toolKind === "code_mode_exec" ? payload.toolKind : payload.toolName,
    input: payload.params,
    output: payload.result ?? payload.error,
  }),
  // An approval that nobody answers denies.
  canAsk: () => true,
  answerSeconds: 12,

  stopCall: (kind, description) =>
    kind === "deny" ? block(description) : {
      requireApproval: { title: "Doberman", description, timeoutMs: 120_000, allowedDecisions: ["allow-once", "deny"] },
    },
  stopPrompt: block,
  amendOutput: () => undefined,

  userFolder: (home) => `${home}/.openclaw`,
  files: { global: "doberman/index.js" },
  wiring: {
    plugin: (command) => pluginPreamble(command) + PLUGIN,
    beside: {
      "package.json": { name: "doberman", type: "module", openclaw: { extensions: ["./index.js"] } },
      "openclaw.plugin.json": { id: "doberman", activation: { onStartup: true }, configSchema: { type: "object" } },
    },
  },
  manualStep: (file) =>
    `To enable the plugin in OpenClaw, run: ${
      shellLine(["openclaw", "plugins", "install", "--link", dirname(file.replaceAll("\\", "/"))])
    } && openclaw plugins enable doberman`,
};
