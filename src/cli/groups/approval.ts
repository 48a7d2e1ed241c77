import type { Command } from "../command.ts";

export const APPROVAL: readonly Command[] = [];
