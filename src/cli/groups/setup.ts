import { MODES } from "../../core/verdict.ts";
import { HOOK_EVENTS } from "../../hosts/host.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { type Command, DRY_RUN, JSON_OPTION, type Option } from "../command.ts";

const host: Option = {
  help: "The agent (default: claude)",
  value: "NAME",
  choices: HOSTS.map(({ name }) => name),
  multiple: true,
};
const global: Option = { help: "For all your projects, not only this one" };
const HOOK_OPTIONS = { host, global, local: { help: "In Claude Code's uncommitted settings.local.json" }, ...DRY_RUN };

export const SETUP: readonly Command[] = [
  {
    name: "setup",
    summary: "Find your agents, choose a mode and install the hooks",
    options: {
      yes: { short: "y", help: "Ask nothing, and take the defaults" },
      mode: { value: "MODE", choices: MODES, help: "The strictness mode for this project" },
      host: { ...host, help: "The agent (default: all that are found)" },
      global,
      ...DRY_RUN,
    },
    examples: ["doberman setup", "doberman setup --yes --mode strict --host claude"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/setup.ts")).setup,
  },
  {
    name: "doctor",
    summary: "Check that the hooks, the log and the policy work, and say how to fix them",
    options: JSON_OPTION,
    examples: ["doberman doctor"],
    needs: ["write", "ffi", "run", "net"],
    load: async () => (await import("../commands/doctor.ts")).doctor,
  },
  {
    name: "install-hooks",
    summary: "Make an agent ask Doberman before each tool call",
    options: { ...HOOK_OPTIONS, resident: { help: "Judge Claude Code's calls in a server that stays up, for speed" } },
    examples: ["doberman install-hooks", "doberman install-hooks --host codex --host gemini --global"],
    needs: ["write", "run", "net"],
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
    name: "uninstall",
    summary: "Remove this project's hooks, policy and log",
    options: {
      yes: { short: "y", help: "Do not ask for the folder's name; the password or code is still needed" },
      global: { help: "Also the global hooks, your key and your factors" },
      "keep-package": { help: "With --global: leave out the reminder to delete the executable" },
      ...DRY_RUN,
    },
    examples: ["doberman uninstall --dry-run"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/uninstall.ts")).uninstall,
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
