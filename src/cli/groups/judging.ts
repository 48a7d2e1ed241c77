import type { Command } from "../command.ts";

export const JUDGING: readonly Command[] = [];
