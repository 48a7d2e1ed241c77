import type { Command } from "../command.ts";

export const RECOVERY: readonly Command[] = [];
