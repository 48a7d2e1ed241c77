import { as, failClosedLine, type Host, readCommon, replacementText, TIMEOUT_SECONDS } from "../host.ts";
import { claude } from "./claude.ts";

export const codex: Host = {
  name: "codex",
  title: "Codex",
  events: { PreToolUse: "pre", PostToolUse: "post", UserPromptSubmit: "prompt" },
  tools: { apply_patch: as("ApplyPatch", { command: "patch" }), view_image: as("Read", { path: "file_path" }) },
  sample: claude.sample,
  read: (payload) => ({
    ...readCommon(payload),
    project: payload.workspace_cwd,
    parentCallId: payload.parent_tool_use_id,
  }),

  showsSystemMessage: true,
  stopCall: claude.stopCall,
  stopPrompt: (reason) => ({ decision: "block", reason }),
  amendOutput(review) {
    const reason = replacementText(review);
    if (reason) return { decision: "block", reason };
    return { hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: review.warning } };
  },

  userFolder: (home, env) => env("CODEX_HOME") || `${home}/.codex`,
  files: { project: ".codex/hooks.json", global: "hooks.json" },
  wiring: {
    // Any change to this entry makes Codex skip it until it is trusted again.
    entry: (command) => ({
      hooks: [{ type: "command", command: failClosedLine(command), timeout: TIMEOUT_SECONDS, onFailure: "block" }],
    }),
  },
  projectTrust: {
    file: "config.toml",
    trusted: ({ projects = {} }) => Object.keys(projects).filter((path) => projects[path].trust_level === "trusted"),
  },
  switches: {
    files: (root, user) => [`${root}/.codex/config.toml`, `${user}/config.toml`],
    thrown: ({ features }) => features?.hooks === false && "features.hooks = false",
  },
};
