import type { Command } from "../command.ts";

export const REPORTS: readonly Command[] = [];
