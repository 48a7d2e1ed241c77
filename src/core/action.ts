import type { Effect } from "./effects.ts";
import type { Risk } from "./verdict.ts";

/** A call in Claude Code's tool names and argument shapes. Every entrance translates to this. */
export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
  /** Absolute; relative paths start here. */
  cwd: string;
}

export type ActionType =
  | "file_read"
  | "file_write"
  | "file_delete"
  | "shell_exec"
  | "network_request"
  | "git_op"
  | "package_install"
  | "memory_write"
  | "final_output"
  | "other";

/** `low` is hard to undo. */
export type Reversibility = "low" | "medium" | "high";
export type BlastRadius = "single" | "few" | "unknown" | "many" | "mass";
export type Provenance = "trusted_instruction" | "unknown" | "mixed" | "untrusted_data";

export interface Algebra {
  readonly capability: "read" | "mutate" | "delete" | "send" | "execute" | "grant" | "configure" | "other";
  readonly targetClass: "public" | "internal" | "unknown" | "sensitive" | "secret";
  readonly destinationClass: "none" | "internal" | "known_external" | "unknown_external";
  readonly blastRadius: BlastRadius;
  readonly provenance: Provenance;
  /** From 0 to 1. */
  readonly confidence: number;
}

/** One normalised call. It holds raw values, so it lives in memory only. */
export interface SecurityObject {
  readonly id: string;
  readonly actionType: ActionType;
  readonly tool: string;
  /** The shell command, if the call is one. */
  readonly command?: string;
  readonly effects: readonly Effect[];
  /** The strings that the call would write, run or send, for the content checks. */
  readonly texts: readonly string[];
  readonly risk: Risk;
  readonly reversibility: Reversibility;
  readonly algebra: Algebra;
}
