import type { Command } from "../command.ts";

export const PROXY: readonly Command[] = [];
