import type { CommandRule } from "./command-rule.ts";
import type { Mode } from "./verdict.ts";

export const ENFORCEMENTS = ["off", "monitor", "enforce"] as const;
export type Enforcement = typeof ENFORCEMENTS[number];

export const TONES = ["human", "technical"] as const;

export const DIMENSIONS = ["confidentiality", "reversibility", "interruption_tolerance", "blast_radius"] as const;
export type Preferences = Readonly<Record<typeof DIMENSIONS[number], number>>;

/** Globs are matched against the lower-cased path from the repo root. */
export interface Role {
  readonly name: string;
  readonly allowed: readonly string[];
  readonly suspicious: readonly string[];
  readonly blocked: readonly string[];
  /** An earlier role, which also applies until its removal is accepted. */
  readonly within?: Role;
}

/** A path glob or an exact command that one rule does not ask about. It never touches a BLOCK. */
export interface Exception {
  readonly rule: string;
  readonly path?: string;
  readonly command?: string;
}

/** The policy in force: every source merged and checked, every default filled in. */
export interface Policy {
  readonly mode: Mode;
  readonly enforcement: Enforcement;
  readonly preferences: Preferences;
  readonly role: Role | null;
  readonly approvalMemorySeconds: number;
  readonly messageTone: typeof TONES[number];
  readonly egressVelocity: { readonly burst: number; readonly volumeBytes: number; readonly fanout: number };
  readonly commands: readonly CommandRule[];
  /** Globs: BLOCK and AUTH. */
  readonly blockedPaths: readonly string[];
  readonly sensitivePaths: readonly string[];
  /** In addition to the built-in ones. */
  readonly protectedBranches: readonly string[];
  /** Each with its subdomains. */
  readonly trustedHosts: readonly string[];
  /** Remote URLs, not names: an agent can point a name elsewhere. */
  readonly trustedRemotes: readonly string[];
  readonly exceptions: readonly Exception[];
}
