import type { Command } from "../command.ts";

export const POLICY: readonly Command[] = [];
