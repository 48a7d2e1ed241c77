import type { Command } from "../command.ts";

export const LIVE: readonly Command[] = [
  {
    name: "dash",
    summary: "Watch decisions and answer requests in your browser",
    options: { port: { help: "The port on 127.0.0.1 (default: 8642, or any that is free)", value: "N" } },
    examples: ["doberman dash", "doberman dash --port 9000"],
    needs: ["write", "ffi", "net"],
    load: async () => (await import("../commands/dash.ts")).dash,
  },
  {
    name: "tui",
    summary: "Watch decisions and answer requests in this terminal",
    options: { last: { help: "How many decisions to list (default: 500)", short: "n", value: "N" } },
    examples: ["doberman tui", "doberman tui --last 2000"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/tui.ts")).tui,
  },
];
