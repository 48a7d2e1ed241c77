import { type Host, readCommon, shellLine, TIMEOUT_SECONDS } from "../host.ts";

const SHARED = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const MANAGED = "/etc/claude-code/managed-settings.json";

/** Claude Code ignores a replacement whose shape differs from the output's, and these keys choose the shape. */
const SHAPE_KEYS = ["type", "mode", "status"];

/** Each switches hooks off, runs other code in our process, or changes what we are told about the session. */
const OFF_VARIABLES = [
  "CLAUDE_CODE_SIMPLE",
  "CLAUDE_PROJECT_DIR",
  "CLAUDE_CODE_SESSION_ATTENDED",
  "DENO_V8_FLAGS",
  "LD_PRELOAD",
  "DYLD_INSERT_LIBRARIES",
];

/** One wrongly typed value makes Claude Code drop the file's hooks. These are the common settings. */
const TYPES = {
  hooks: Object,
  env: Object,
  permissions: Object,
  model: String,
  disableAllHooks: Boolean,
  cleanupPeriodDays: Number,
};

function overwritten(output: unknown, notice: string): unknown {
  const blank = (key: string, value: unknown) =>
    typeof value === "string" && value && !SHAPE_KEYS.includes(key) ? notice : value;
  return JSON.parse(JSON.stringify(output ?? notice, blank));
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  events: {
    PreToolUse: "pre",
    PostToolUse: "post",
    PostToolUseFailure: "post",
    UserPromptSubmit: "prompt",
    SessionStart: "session",
    ConfigChange: "config",
  },
  tools: {},
  sample: (command) => ({ tool_name: "Bash", tool_input: { command } }),
  read: (payload, env) => ({
    ...readCommon(payload),
    project: env("CLAUDE_PROJECT_DIR") || payload.cwd,
    ...(payload.hook_event_name === "PostToolUseFailure" && { output: payload.error }),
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
  amendOutput: ({ masked, withheld, warning }, { event = "PostToolUse", output }) => ({
    hookSpecificOutput: {
      hookEventName: event,
      // A failed call's output cannot be replaced.
      ...(event === "PostToolUse" && { updatedToolOutput: withheld ? overwritten(output, withheld) : masked }),
      // An output without text has no place for the notice.
      additionalContext: warning ?? withheld,
    },
  }),

  userFolder: (home, env) => env("CLAUDE_CONFIG_DIR") || `${home}/.claude`,
  files: { project: SHARED, local: LOCAL, global: "settings.json" },
  wiring: {
    tolerates: "bom",
    // With `args` no shell is involved, so CLAUDE_CODE_SHELL_PREFIX cannot swallow the hook.
    entry: ([command, ...args]) => ({
      hooks: [{
        type: "command",
        command,
        args,
        // Copilot runs this entry too, and would give `command` to a shell as it is.
        ...(shellLine([command]) !== command && { bash: shellLine([command, ...args]) }),
        timeout: TIMEOUT_SECONDS,
        onFailure: "block",
      }],
    }),
  },
  switches: {
    files: (root, user) => [`${root}/${SHARED}`, `${root}/${LOCAL}`, `${user}/settings.json`, MANAGED],
    thrown(settings) {
      const variable = OFF_VARIABLES.find((name) => settings.env?.[name]);
      const mistyped = Object.entries(TYPES).find(([key, type]) =>
        key in settings && settings[key]?.constructor !== type
      );
      return ["disableAllHooks", "allowManagedHooksOnly"].find((key) => settings[key]) ??
        (variable && `env.${variable}`) ?? (mistyped && `The wrongly typed "${mistyped[0]}"`);
    },
  },
};
