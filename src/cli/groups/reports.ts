import { REASON_CODES } from "../../core/reasons.ts";
import { VERDICTS } from "../../core/verdict.ts";
import { type Command, JSON_OPTION } from "../command.ts";

export const REPORTS: readonly Command[] = [
  {
    name: "status",
    summary: "Show the policy in force, the hooks and the latest decisions",
    options: JSON_OPTION,
    examples: ["doberman status", "doberman status --json"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/status.ts")).status,
  },
  {
    name: "log",
    summary: "Show, follow or export the decision log",
    options: {
      last: { short: "n", value: "N", help: "How many rows, newest first (default: 20)" },
      why: { help: "Explain each stop" },
      verdict: { value: "VERDICT", choices: VERDICTS, help: "Only this verdict" },
      stops: { help: "Only AUTH and BLOCK" },
      reason: { value: "CODE", choices: REASON_CODES, help: "Only rows with this reason code" },
      type: { value: "TYPE", help: "Only this action type, such as shell_exec or turn" },
      session: { value: "ID", help: "Only this agent session" },
      follow: { short: "f", help: "Keep printing new rows, oldest first" },
      cursor: { value: "ID", help: "Every row after this id, oldest first" },
      jsonl: { help: "Print one JSON object a line" },
      otlp: { help: "Print OTLP/JSON log requests, one a line, from the cursor or the start" },
    },
    examples: ["doberman log --stops --why", "doberman log --follow", "doberman log --otlp --cursor 1200"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/log.ts")).log,
  },
  {
    name: "scan",
    summary: "List the sensitive files and MCP servers that an agent could reach here",
    options: {
      mcp: { help: "Include the MCP servers in your user settings" },
      quiet: { short: "q", help: "Only the summary line" },
      ...JSON_OPTION,
    },
    examples: ["doberman scan", "doberman scan --mcp --json"],
    needs: ["write", "ffi", "run"],
    load: async () => (await import("../commands/scan.ts")).scan,
  },
  {
    name: "tune",
    summary: "Report how often Doberman interrupts, and what could stop asking",
    options: {
      last: { short: "n", value: "N", help: "Read the last N decisions (default: 2000)" },
      "min-occurrences": { value: "N", help: "Approvals needed for a proposal (default: 5)" },
      accept: { value: "ID", help: "Accept a proposal; needs your password or TOTP code" },
      ...JSON_OPTION,
    },
    examples: ["doberman tune", "doberman tune --accept 3c9d1e07aa"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/tune.ts")).tune,
  },
  {
    name: "decision-log-prune",
    summary: "Delete old rows from the decision log",
    options: {
      "older-than-days": { value: "N", help: "Delete rows older than N days" },
      "max-rows": { value: "N", help: "Keep only the newest N rows" },
      ...JSON_OPTION,
    },
    examples: ["doberman decision-log-prune --older-than-days 90"],
    needs: ["ffi"],
    load: async () => (await import("../commands/prune.ts")).prune,
  },
];
