import { REASON_CODES } from "../../core/reasons.ts";
import { type Command, JSON_OPTION } from "../command.ts";

export const ABOUT: readonly Command[] = [
  {
    name: "reasons",
    summary: "List the reason codes, or explain one",
    operands: "[CODE]",
    choices: REASON_CODES,
    options: JSON_OPTION,
    examples: ["doberman reasons", "doberman reasons lethal_trifecta"],
    needs: [],
    load: async () => (await import("../commands/reasons.ts")).reasons,
  },
  {
    name: "completions",
    summary: "Print a tab-completion script for your shell",
    operands: "SHELL",
    choices: ["bash", "zsh", "fish"],
    examples: [
      'eval "$(doberman completions bash)"',
      'eval "$(doberman completions zsh)"',
      "doberman completions fish | source",
    ],
    needs: [],
    load: async () => (await import("../commands/completions.ts")).completions,
  },
  {
    name: "version",
    summary: "Print the version and the runtime",
    options: JSON_OPTION,
    needs: [],
    load: async () => (await import("../commands/version.ts")).version,
  },
  {
    name: "help",
    summary: "Show all commands, or one command's options and examples",
    operands: "[COMMAND...]",
    examples: ["doberman help log"],
    needs: [],
    load: async () => (await import("../commands/help.ts")).help,
  },
];
