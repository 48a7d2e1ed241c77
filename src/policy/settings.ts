import type { CommandRule } from "../core/command-rule.ts";
import {
  type Enforcement,
  ENFORCEMENTS,
  type Exception,
  type Policy,
  type Preferences,
  type Role,
} from "../core/policy.ts";
import { highest, type Mode } from "../core/verdict.ts";
import roles from "../../build/policies/roles.json" with { type: "json" };
import { defaultPolicy, MODE_PRESETS } from "./defaults.ts";
import { globsOf } from "./patterns.ts";

/** A policy as it is written, compared and recorded: the keys of policies.yaml, plus `roles`. */
export interface Settings {
  mode: Mode;
  enforcement: Enforcement;
  /** Seconds since the epoch, after which enforcement is at least `enforcement_revert`. */
  enforcement_expires_at: number | null;
  enforcement_revert: Enforcement;
  /** A weight that is left out follows the mode. */
  preferences: Partial<Preferences>;
  default_role_enabled: boolean;
  /** From role.yaml. All apply: there are several, newest last, only while a change waits to be accepted. */
  roles: Role[];
  message_tone: Policy["messageTone"];
  approval_memory_seconds: number;
  egress_velocity_thresholds: { burst: number; volume_bytes: number; fanout: number };
  commands: CommandRule[];
  protected_paths: string[];
  sensitive_paths: string[];
  protected_branches: string[];
  trusted_hosts: string[];
  trusted_remotes: string[];
  exceptions: Exception[];
}

/** What one file says. */
export type Stated = Partial<Omit<Settings, "egress_velocity_thresholds">> & {
  egress_velocity_thresholds?: Partial<Settings["egress_velocity_thresholds"]>;
};

export const MAX_MEMORY_SECONDS = 900;

type RoleLists = Partial<Omit<Role, "name" | "within">>;
export const BUILT_IN_ROLES: Readonly<Record<string, RoleLists>> = roles;

/** The role that has the patterns of all of `sources`. */
export function roleOf(name: string, ...sources: RoleLists[]): Role {
  const globs = (list: keyof RoleLists) =>
    sources.flatMap((source) => source[list] ?? []).flatMap((pattern) => globsOf(pattern, list === "blocked"));
  return { name, allowed: globs("allowed"), suspicious: globs("suspicious"), blocked: globs("blocked") };
}

export function defaultSettings(): Settings {
  const { mode, enforcement, messageTone, approvalMemorySeconds, egressVelocity } = defaultPolicy();
  const { burst, volumeBytes, fanout } = egressVelocity;
  return {
    mode,
    enforcement,
    enforcement_expires_at: null,
    enforcement_revert: enforcement,
    preferences: {},
    default_role_enabled: false,
    roles: [],
    message_tone: messageTone,
    approval_memory_seconds: approvalMemorySeconds,
    egress_velocity_thresholds: { burst, volume_bytes: volumeBytes, fanout },
    commands: [],
    protected_paths: [],
    sensitive_paths: [],
    protected_branches: [],
    trusted_hosts: [],
    trusted_remotes: [],
    exceptions: [],
  };
}

/** `base`, with each value that is stated put in its place. */
export function overlay(base: Settings, stated: Stated): Settings {
  return {
    ...base,
    ...stated,
    preferences: { ...base.preferences, ...stated.preferences },
    egress_velocity_thresholds: { ...base.egress_velocity_thresholds, ...stated.egress_velocity_thresholds },
  };
}

export function weightsOf({ mode, preferences }: Settings): Preferences {
  return { ...MODE_PRESETS[mode].preferences, ...preferences };
}

export function toPolicy(settings: Settings, now: number): Policy {
  const { enforcement, enforcement_expires_at: expiry, enforcement_revert: revert } = settings;
  const { burst, volume_bytes: volumeBytes, fanout } = settings.egress_velocity_thresholds;
  return {
    mode: settings.mode,
    enforcement: expiry !== null && now >= expiry * 1000 ? highest(ENFORCEMENTS, [enforcement, revert]) : enforcement,
    preferences: weightsOf(settings),
    role: settings.roles.reduce<Role | null>((within, role) => within ? { ...role, within } : role, null),
    approvalMemorySeconds: settings.approval_memory_seconds,
    messageTone: settings.message_tone,
    egressVelocity: { burst, volumeBytes, fanout },
    commands: settings.commands,
    blockedPaths: settings.protected_paths.flatMap((pattern) => globsOf(pattern, true)),
    sensitivePaths: settings.sensitive_paths.flatMap((pattern) => globsOf(pattern, true)),
    protectedBranches: settings.protected_branches,
    trustedHosts: settings.trusted_hosts,
    trustedRemotes: settings.trusted_remotes,
    exceptions: settings.exceptions.flatMap(({ rule, path, command }): Exception[] =>
      path === undefined ? [{ rule, command }] : globsOf(path, false).map((path) => ({ rule, path }))
    ),
  };
}
