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

export const RESIDENT: readonly Command[] = [
  {
    name: "resident start",
    summary: "Start the resident server and introduce a session to it (a hook)",
    operands: "PORT",
    needs: ["write", "run", "net"],
    load: async () => (await import("../commands/resident.ts")).startResident,
  },
  {
    name: "resident serve",
    summary: "Run the server behind install-hooks --resident",
    operands: "PORT",
    options: { idle: { help: "Exit after this long without a call (default: 14400)", value: "SECONDS" } },
    needs: ["write", "ffi", "run", "net"],
    load: async () => (await import("../commands/resident.ts")).serveResident,
  },
];
