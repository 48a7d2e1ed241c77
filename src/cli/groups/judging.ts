import { MODES } from "../../core/verdict.ts";
import { type Command, JSON_OPTION } from "../command.ts";

const mode = { value: "MODE", choices: MODES, help: "Judge as this mode would" };

export const JUDGING: readonly Command[] = [
  {
    name: "demo",
    summary: "Watch Doberman judge some calls",
    options: { mode, fast: { help: "Do not pause between calls" }, quiet: { help: "Print only the totals" } },
    needs: ["run"],
    load: async () => (await import("../commands/demo.ts")).demo,
  },
  {
    name: "check",
    summary: "Explain the verdict on a command, without running or recording it",
    operands: "[-- COMMAND...]",
    options: { mode, ...JSON_OPTION, jsonl: { help: "Read {id, tool, input} lines and answer each with a line" } },
    examples: ["doberman check -- 'git reset --hard'", "doberman check --mode strict --json -- 'npm install'"],
    needs: ["run", "ffi"],
    load: async () => (await import("../commands/check.ts")).check,
  },
  {
    name: "replay",
    summary: "Judge past Claude Code and Codex sessions; runs and records nothing",
    operands: "[PATH...]",
    options: { mode: { ...mode, help: "The mode whose stops are listed (default: balanced)" }, ...JSON_OPTION },
    examples: ["doberman replay", "doberman replay ~/.claude/projects --mode strict"],
    needs: ["write", "ffi", "run"],
    load: async () => (await import("../commands/replay.ts")).replay,
  },
];
