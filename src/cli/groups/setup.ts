import type { Command } from "../command.ts";

export const SETUP: readonly Command[] = [];
