import type { Permission } from "../app/permissions.ts";

export interface Option {
  help: string;
  short?: string;
  /** The value's name in help, such as "N". An option without one is a switch. */
  value?: string;
  choices?: readonly string[];
  multiple?: boolean;
}

export interface Invocation {
  operands: string[];
  options: Record<string, string | boolean | string[] | undefined>;
  /** `--path`, or the working folder; absolute. */
  path: string;
}

/** Returns the exit code, or nothing for 0. Throws UsageError for 2 and DobermanError for 1. */
export type Handler = (invocation: Invocation) => Promise<number | void> | number | void;

export interface Command {
  /** One or two words, such as "approvals ttl". */
  name: string;
  summary: string;
  /** As help shows them, such as "[MODE]", "ID" or "-- COMMAND...". The count is checked against this. */
  operands?: string;
  /** Values that the first operand may take, for completions and "did you mean". Others are refused. */
  choices?: readonly string[];
  options?: Record<string, Option>;
  examples?: readonly string[];
  /** Everything else is revoked before the command runs. */
  needs: readonly Permission[];
  /** A dynamic import, so that a command loads only what it uses. */
  load(): Promise<Handler>;
}

/** Every command takes these. */
export const COMMON_OPTIONS: Record<string, Option> = {
  path: { short: "p", value: "DIR", help: "The repository to act on (default: the working folder)" },
  help: { short: "h", help: "Show help" },
};

export const JSON_OPTION: Record<string, Option> = { json: { help: "Print JSON" } };
export const DRY_RUN: Record<string, Option> = { "dry-run": { help: "Say what would change, and change nothing" } };
