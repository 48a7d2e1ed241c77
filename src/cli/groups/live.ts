import type { Command } from "../command.ts";

export const LIVE: readonly Command[] = [];
