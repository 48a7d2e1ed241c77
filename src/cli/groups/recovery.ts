import { type Command, JSON_OPTION } from "../command.ts";

const memory = () => import("../commands/memory.ts");

export const RECOVERY: readonly Command[] = [
  {
    name: "taint clear",
    summary: "Forget the secrets and untrusted content that this repo's sessions have seen",
    options: JSON_OPTION,
    needs: ["write", "ffi"],
    load: async () => (await memory()).taintClear,
  },
  {
    name: "memory",
    summary: "Show what Doberman has learned and remembers in this repo",
    options: JSON_OPTION,
    needs: ["ffi"],
    load: async () => (await memory()).show,
  },
  {
    name: "memory reset",
    summary: "Forget what is usual in this repo, and start learning again",
    options: {
      entity: { value: "ROLE", help: "Only this role's baseline, as `doberman memory` names it" },
      ...JSON_OPTION,
    },
    examples: ["doberman memory reset", "doberman memory reset --entity frontend"],
    needs: ["write", "ffi"],
    load: async () => (await memory()).reset,
  },
  {
    name: "memory prune",
    summary: "Forget habits that have not been seen for a while",
    options: { "older-than-days": { value: "N", help: "Unseen for N days (default: 90)" }, ...JSON_OPTION },
    examples: ["doberman memory prune --older-than-days 30"],
    needs: ["ffi"],
    load: async () => (await memory()).prune,
  },
];
