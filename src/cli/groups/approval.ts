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
    needs: ["write", "ffi"],
    load: async () => (await grants()).approvalsStatus,
  },
  {
    name: "approvals clear",
    summary: "Forget every remembered approval",
    needs: ["write", "ffi"],
    load: async () => (await grants()).approvalsClear,
  },
  {
    name: "revoke",
    summary: "End an elevation early",
    operands: "ID",
    examples: ["doberman revoke 7f3a91"],
    needs: ["write", "ffi"],
    load: async () => (await grants()).revoke,
  },
];
