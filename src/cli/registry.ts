import type { Command } from "./command.ts";
import { ABOUT } from "./groups/about.ts";
import { APPROVAL } from "./groups/approval.ts";
import { JUDGING } from "./groups/judging.ts";
import { LIVE, RESIDENT } from "./groups/live.ts";
import { POLICY } from "./groups/policy.ts";
import { PROXY } from "./groups/proxy.ts";
import { RECOVERY } from "./groups/recovery.ts";
import { REPORTS } from "./groups/reports.ts";
import { SETUP } from "./groups/setup.ts";

export const GROUPS: Record<string, readonly Command[]> = {
  "Try it": JUDGING,
  "Set up": SETUP,
  "Watch and approve": [...LIVE, ...APPROVAL],
  "Look back": REPORTS,
  "Change the policy": POLICY,
  "Recover": RECOVERY,
  "Servers": [...PROXY, ...RESIDENT],
  "About": ABOUT,
};

export const COMMANDS: readonly Command[] = Object.values(GROUPS).flat();

/** The commands whose name is `words` or starts with them. */
export function commandsUnder(words: string): Command[] {
  return COMMANDS.filter(({ name }) => `${name} `.startsWith(`${words} `));
}
