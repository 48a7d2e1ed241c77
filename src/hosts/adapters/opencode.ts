import type { Json } from "../../core/json.ts";
import { as, type Host, shell } from "../host.ts";
import { pluginPreamble } from "../plugin.ts";

const PLUGIN = `
export const Doberman = async ({ directory }) => {
  const guard = (hook) => async (input, output) => {
    const reply = await ask({ hook, directory, input, output });
    if (reply.deny) throw new Error(reply.deny);
    Object.assign(output, reply.output);
  };
  return Object.fromEntries(["tool.execute.before", "tool.execute.after", "chat.message"].map((hook) => [hook, guard(hook)]));
};
`;

const typedText = (parts: Json[]) => parts.filter((part) => !part.synthetic).map((part) => part.text ?? "").join("\n");

export const OPENCODE_EVENTS = {
  "tool.execute.before": "pre",
  "tool.execute.after": "post",
  "chat.message": "prompt",
} as const;

export const opencode: Host = {
  name: "opencode",
  title: "OpenCode",
  events: OPENCODE_EVENTS,
  tools: {
    bash: shell("workdir"),
    read: as("Read", { filePath: "file_path" }),
    write: as("Write", { filePath: "file_path" }),
    edit: as("Edit", { filePath: "file_path", oldString: "old_string", newString: "new_string" }),
    multiedit: as("Edit", { filePath: "file_path" }),
    apply_patch: as("ApplyPatch", { patchText: "patch" }),
    grep: as("Grep", { include: "glob" }),
    glob: as("Glob"),
    webfetch: as("WebFetch"),
    websearch: as("WebSearch"),
    task: as("Agent"),
    todowrite: as("TodoWrite"),
  },
  sample: (command) => ({ hook: "tool.execute.before", input: { tool: "bash" }, output: { args: { command } } }),
  read: ({ hook, directory, input, output }) => ({
    event: hook,
    sessionId: input?.sessionID,
    callId: input?.callID,
    project: directory,
    cwd: directory,
    tool: input?.tool,
    input: input?.args ?? output?.args,
    // An MCP tool gives `content`; the others give text.
    output: output?.content ?? output?.output,
    prompt: output?.parts && typedText(output.parts),
  }),

  stopCall: (_, deny) => ({ deny }),
  stopPrompt: (deny) => ({ deny }),
  amendOutput({ masked, withheld, warning }, { output }) {
    const kept = withheld ? [] : [masked ?? output].flat();
    const notes = [withheld, warning].filter(Boolean);
    if (!Array.isArray(output)) return { output: { output: [...kept, ...notes].join("\n") } };
    return { output: { content: [...kept, ...notes.map((text) => ({ type: "text", text }))] } };
  },

  userFolder: (home, env) => env("OPENCODE_CONFIG_DIR") || `${env("XDG_CONFIG_HOME") || `${home}/.config`}/opencode`,
  files: { project: ".opencode/plugins/doberman.js", global: "plugins/doberman.js" },
  wiring: { plugin: (command) => pluginPreamble(command) + PLUGIN },
};
