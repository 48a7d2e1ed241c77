import type { Policy, Preferences } from "../core/policy.ts";
import type { Mode } from "../core/verdict.ts";
import modes from "../../build/policies/modes.json" with { type: "json" };

export interface ModePreset {
  /** Deleting this many files asks first. */
  bulkFiles: number;
  /** The adaptive layer's base threshold; null where it never steps up. */
  scoreThreshold: number | null;
  preferences: Preferences;
}

export const MODE_PRESETS: Readonly<Record<Mode, ModePreset>> = modes;

export function defaultPolicy(mode: Mode = "balanced"): Policy {
  return {
    mode,
    enforcement: "enforce",
    preferences: MODE_PRESETS[mode].preferences,
    role: null,
    approvalMemorySeconds: 300,
    messageTone: "human",
    egressVelocity: { burst: 20, volumeBytes: 50 * 1024 * 1024, fanout: 10 },
    commands: [],
    blockedPaths: [],
    sensitivePaths: [],
    protectedBranches: [],
    trustedHosts: [],
    trustedRemotes: [],
    exceptions: [],
  };
}
