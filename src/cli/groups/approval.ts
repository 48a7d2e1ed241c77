import { type Command, JSON_OPTION } from "../command.ts";

const grants = () => import("../commands/grants.ts");

export const APPROVAL: readonly Command[] = [
  {
    name: "approve",
    summary: "Answer the calls that wait for a person",
    operands: "[ID]",
    options: {
      deny: { help: "Refuse the request" },
      watch: { short: "w", help: "Keep listening, so that calls wait for your answer" },
    },
    examples: ["doberman approve 7f3a91", "doberman approve 7f3a91 --deny", "doberman approve --watch"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/approve.ts")).approve,
  },
  {
    name: "approvals status",
    summary: "Show how long approvals are remembered, and how many are",
    options: JSON_OPTION,
    needs: ["ffi"],
    load: async () => (await grants()).approvalsStatus,
  },
  {
    name: "approvals clear",
    summary: "Forget every remembered approval",
    needs: ["ffi"],
    load: async () => (await grants()).approvalsClear,
  },
  {
    name: "revoke",
    summary: "End an elevation early",
    operands: "ID",
    examples: ["doberman revoke 7f3a91"],
    needs: ["ffi"],
    load: async () => (await grants()).revoke,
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
