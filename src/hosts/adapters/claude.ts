import { type Host, readCommon, TIMEOUT_SECONDS } from "../host.ts";

/** Claude Code ignores a replacement whose shape differs from the output's, and these keys choose the shape. */
const SHAPE_KEYS = ["type", "mode", "status"];

function overwritten(output: unknown, notice: string): unknown {
  const blank = (key: string, value: unknown) =>
    typeof value === "string" && value && !SHAPE_KEYS.includes(key) ? notice : value;
  return JSON.parse(JSON.stringify(output ?? notice, blank));
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  program: "claude",
  events: {
    PreToolUse: "pre",
    PostToolUse: "post",
    PostToolUseFailure: "post",
    UserPromptSubmit: "prompt",
    ConfigChange: "config",
  },
  tools: {},
  recognises: () => true,
  read: (payload, env) => ({
    ...readCommon(payload),
    project: env("CLAUDE_PROJECT_DIR"),
    ...(payload.hook_event_name === "PostToolUseFailure" && { failed: true, output: payload.error }),
  }),
  canAsk: (payload, env) => env("CLAUDE_CODE_SESSION_ATTENDED") === "1" && payload.permission_mode !== "dontAsk",

  showsSystemMessage: true,
  stopCall: (permissionDecision, permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
  }),
  stopPrompt: (reason) => ({
    decision: "block",
    reason,
    hookSpecificOutput: { hookEventName: "UserPromptSubmit", suppressOriginalPrompt: true },
  }),
  amendOutput: ({ masked, withheld, warning }, { output, failed }) => ({
    hookSpecificOutput: failed ? { hookEventName: "PostToolUseFailure", additionalContext: warning ?? withheld } : {
      hookEventName: "PostToolUse",
      updatedToolOutput: withheld ? overwritten(output, withheld) : masked,
      additionalContext: warning,
    },
  }),

  userFolder: ".claude",
  userFolderVariable: "CLAUDE_CONFIG_DIR",
  files: { project: ".claude/settings.json", local: ".claude/settings.local.json", global: "settings.json" },
  wiring: {
    // With `args` no shell is involved, so CLAUDE_CODE_SHELL_PREFIX cannot swallow the hook.
    entry: ([command, ...args]) => ({
      hooks: [{ type: "command", command, args, timeout: TIMEOUT_SECONDS, onFailure: "block" }],
    }),
  },
};
