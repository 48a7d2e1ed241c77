import { as, failClosedLine, type Host, readCommon, replacementText, shell, TIMEOUT_SECONDS } from "../host.ts";

const deny = (reason: string) => ({ decision: "deny", reason });

export const GEMINI_EVENTS = { BeforeTool: "pre", AfterTool: "post", BeforeAgent: "prompt" } as const;

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  events: GEMINI_EVENTS,
  tools: {
    run_shell_command: shell("dir_path"),
    read_file: as("Read"),
    read_many_files: as("Grep", { paths: "path", include: "path" }),
    write_file: as("Write"),
    replace: as("Edit"),
    grep_search: as("Grep", { dir_path: "path", include_pattern: "glob" }),
    glob: as("Glob", { dir_path: "path" }),
    list_directory: as("Glob", { dir_path: "path" }),
    google_web_search: as("WebSearch"),
    // The addresses are inside the prose.
    web_fetch(input) {
      const urls = (`${input.url ?? ""} ${input.prompt ?? ""}`.match(/https?:\/\/\S+/gi) ?? [])
        .map((url) => url.replace(/[.,;:!?)'">]{1,4}$/, ""));
      return { tool: "WebFetch", input: { ...input, url: urls[0], urls } };
    },
  },
  sample: (command) => ({ tool_name: "run_shell_command", tool_input: { command } }),
  read: ({ mcp_context: mcp, ...payload }) => ({
    ...readCommon(payload),
    project: payload.cwd,
    output: payload.tool_response?.llmContent ?? payload.tool_response,
    ...(mcp && { tool: `mcp__${mcp.server_name}__${mcp.tool_name}` }),
  }),

  showsSystemMessage: true,
  stopCall: (_, reason) => deny(reason),
  stopPrompt: deny,
  amendOutput(review) {
    const text = replacementText(review);
    return text
      ? deny(text)
      : { hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: review.warning } };
  },

  userFolder: (home, env) => `${env("GEMINI_CLI_HOME") || home}/.gemini`,
  files: { project: ".gemini/settings.json", global: "settings.json" },
  wiring: {
    tolerates: "comments",
    entry: (command) => ({
      hooks: [{ type: "command", name: "doberman", command: failClosedLine(command), timeout: TIMEOUT_SECONDS * 1000 }],
    }),
  },
  switches: {
    files: (root, user) => [`${root}/.gemini/settings.json`, `${user}/settings.json`, "/etc/gemini-cli/settings.json"],
    thrown: ({ hooksConfig }) =>
      hooksConfig?.enabled === false
        ? "hooksConfig.enabled"
        : hooksConfig?.disabled?.includes("doberman") && "hooksConfig.disabled",
  },
};
