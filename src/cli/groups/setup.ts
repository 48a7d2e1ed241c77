import { HOOK_EVENTS } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/registry.ts";
import type { Command, Option } from "../command.ts";

const host: Option = {
  help: "The agent (default: claude)",
  value: "NAME",
  choices: HOSTS.map(({ name }) => name),
  multiple: true,
};
const global: Option = { help: "For all your projects, not only this one" };
const dryRun = { "dry-run": { help: "Say what would change, and change nothing" } };
const HOOK_OPTIONS = { host, global, local: { help: "In Claude Code's uncommitted settings.local.json" }, ...dryRun };

export const SETUP: readonly Command[] = [
  {
    name: "install-hooks",
    summary: "Make an agent ask Doberman before each tool call",
    options: HOOK_OPTIONS,
    examples: ["doberman install-hooks", "doberman install-hooks --host codex --host gemini --global"],
    needs: ["write"],
    load: async () => (await import("../commands/install-hooks.ts")).installHooks,
  },
  {
    name: "uninstall-hooks",
    summary: "Take Doberman's hooks out of an agent's settings",
    options: HOOK_OPTIONS,
    examples: ["doberman uninstall-hooks --host codex --global"],
    needs: ["write"],
    load: async () => (await import("../commands/install-hooks.ts")).uninstallHooks,
  },
  {
    name: "hook",
    summary: "Answer one event from an agent, as JSON on standard input",
    operands: "[EVENT]",
    choices: HOOK_EVENTS,
    options: { host: { ...host, help: "The agent (default: recognised from the input)", multiple: false } },
    examples: [`echo '{"tool_name":"Bash","tool_input":{"command":"git push"}}' | doberman hook pre`],
    needs: ["write", "ffi", "run"],
    // main.ts goes there directly; this entry is for help and completions.
    load: async () => {
      const { runHook } = await import("../../hosts/stdio.ts");
      return ({ operands }) => runHook(operands);
    },
  },
];
