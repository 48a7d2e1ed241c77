import type { CommandRule } from "../core/command-rule.ts";
import { ENFORCEMENTS, type Exception, type Role } from "../core/policy.ts";
import { stableJson } from "../core/text.ts";
import { MODES, RISKS } from "../core/verdict.ts";
import { patternsOf } from "./patterns.ts";
import { type Settings, weightsOf } from "./settings.ts";

export type Classification = "strengthen" | "weaken" | "neutral";

/** One setting, or one entry of a list, as the ledger and the gate show it. */
export interface Difference {
  key: string;
  from: string;
  to: string;
  classification: Classification;
}

export interface Change extends Difference {
  apply(settings: Settings): void;
}

const NONE = "none";

const byGain = (gain: number): Classification => gain > 0 ? "strengthen" : gain < 0 ? "weaken" : "neutral";

function dialChanges(from: Settings, to: Settings): Change[] {
  function dial<K extends keyof Settings>(key: K, strictness: (value: Settings[K]) => number): Change[] {
    if (from[key] === to[key]) return [];
    const classification = byGain(strictness(to[key]) - strictness(from[key]));
    const apply = (settings: Settings) => settings[key] = to[key];
    return [{ key, from: `${from[key] ?? NONE}`, to: `${to[key] ?? NONE}`, classification, apply }];
  }
  // An end to relaxed enforcement means nothing where it is not relaxed.
  const relaxed = to.enforcement !== "enforce";
  return [
    ...dial("mode", (mode) => MODES.indexOf(mode)),
    ...dial("enforcement", (level) => ENFORCEMENTS.indexOf(level)),
    ...dial("enforcement_expires_at", (time) => relaxed ? -(time ?? Infinity) : 0),
    ...dial("enforcement_revert", (level) => relaxed ? ENFORCEMENTS.indexOf(level) : 0),
    ...dial("default_role_enabled", Number),
    ...dial("message_tone", () => 0),
    ...dial("approval_memory_seconds", (seconds) => -seconds),
  ];
}

type GroupKey = "preferences" | "egress_velocity_thresholds";

function numberChanges(from: Settings, to: Settings): Change[] {
  /** `inEffect` fills in the numbers that are left out. `stricter` is 1 where higher is stricter, else -1. */
  function group(key: GroupKey, inEffect: (settings: Settings) => Record<string, number>, stricter: number) {
    const stated = (settings: Settings): Record<string, number> => settings[key];
    const [before, after] = [from, to].map(inEffect);
    return Object.keys(before).filter((name) => stated(from)[name] !== stated(to)[name]).map((name): Change => ({
      key: `${key}.${name}`,
      from: `${before[name]}`,
      to: `${after[name]}`,
      classification: byGain(stricter * (after[name] - before[name])),
      apply: (settings) => name in to[key] ? stated(settings)[name] = after[name] : delete stated(settings)[name],
    }));
  }
  return [
    ...group("preferences", weightsOf, 1),
    ...group("egress_velocity_thresholds", (settings) => settings.egress_velocity_thresholds, -1),
  ];
}

/** Only what is plain to see: the same glob, the whole repo, or a named folder above it. */
function globCovers(outer: string, inner: string): boolean {
  const isFolder = /^([\w./-]+\/)?\*\*$/.test(outer);
  return outer === inner || isFolder && inner.startsWith(outer.slice(0, -2));
}

const uncovered = (some: readonly string[], all: readonly string[]) =>
  some.filter((inner) => !all.some((outer) => globCovers(outer, inner)));

/** The globs that `next` may let through and `old` does not. */
function openedBy(next: Role, old: Role): string[] {
  return [
    ...uncovered(next.allowed, old.allowed),
    ...next.allowed.length > 0 ? uncovered(old.suspicious, next.suspicious) : [],
    ...uncovered(old.blocked, next.blocked),
  ];
}

/** An edited role keeps its name, so the name alone would not show a person what they are accepting. */
function describeRoleAfter(old: Role, next: Role): string {
  const opened = patternsOf(openedBy(next, old));
  return old.name === next.name && opened.length > 0 ? `${next.name}, opened to ${opened.join(" ")}` : next.name;
}

function describeRule({ verdict, risk, reason, match }: CommandRule): string {
  return `${verdict}, ${risk}, ${reason} on ${stableJson(match)}`;
}

function ruleCovers(next: CommandRule, old: CommandRule): boolean {
  return next.id === old.id && stableJson(next.match) === stableJson(old.match) &&
    (next.verdict === old.verdict
      ? next.reason === old.reason && RISKS.indexOf(next.risk) >= RISKS.indexOf(old.risk)
      : next.verdict === "BLOCK" && next.reason === "policy_source_blocked");
}

type ListKey = { [K in keyof Settings]: Settings[K] extends unknown[] ? K : never }[keyof Settings];

function listChanges(from: Settings, to: Settings): Change[] {
  function list<K extends ListKey, T extends Settings[K][number]>(
    key: K,
    adding: Classification,
    removing: (entry: T) => Classification,
    show: (entry: T) => string = String,
    successor: (entry: T) => string | undefined = () => undefined,
  ): Change[] {
    const keyed = (settings: Settings) => new Map((settings[key] as T[]).map((entry) => [stableJson(entry), entry]));
    const [before, after] = [keyed(from), keyed(to)];
    const removed = [...before].filter(([id]) => !after.has(id)).map(([id, entry]): Change => ({
      key,
      from: show(entry),
      to: successor(entry) ?? NONE,
      classification: removing(entry),
      apply: (settings) => settings[key] = settings[key].filter((other) => stableJson(other) !== id) as Settings[K],
    }));
    const added = [...after].filter(([id]) => !before.has(id)).map(([, entry]): Change => ({
      key,
      from: NONE,
      to: show(entry),
      classification: adding,
      apply: (settings) => (settings[key] as T[]).push(entry),
    }));
    return [...removed, ...added];
  }
  const weakenUnless = (covered: boolean) => covered ? "neutral" : "weaken";
  // In Paranoid a list of trusted hosts blocks every other host, so emptying it lets more through.
  const opensUp = from.mode === "paranoid" && !from.trusted_hosts.some((host) => to.trusted_hosts.includes(host));
  return [
    ...list(
      "roles",
      from.default_role_enabled && from.roles.length === 0 ? "neutral" : "strengthen",
      (old: Role) => weakenUnless(to.roles.some((next) => openedBy(next, old).length === 0)),
      (role) => role.name,
      (old) => to.roles[0] && describeRoleAfter(old, to.roles.at(-1)!),
    ),
    ...list(
      "commands",
      "strengthen",
      (old: CommandRule) => weakenUnless(to.commands.some((next) => ruleCovers(next, old))),
      (rule) => `${rule.id} (${rule.verdict})`,
      (old) => to.commands.filter(({ id }) => id === old.id).map(describeRule)[0],
    ),
    ...list("protected_paths", "strengthen", () => "weaken"),
    ...list("sensitive_paths", "strengthen", (old: string) => weakenUnless(to.protected_paths.includes(old))),
    ...list("protected_branches", "strengthen", () => "weaken"),
    ...list("trusted_hosts", "weaken", () => opensUp ? "weaken" : "strengthen"),
    ...list("trusted_remotes", "weaken", () => "strengthen"),
    ...list(
      "exceptions",
      "weaken",
      () => "strengthen",
      ({ rule, path, command }: Exception) => `${path ?? command} (${rule})`,
    ),
  ];
}

export function changesBetween(from: Settings, to: Settings): Change[] {
  return [dialChanges, numberChanges, listChanges].flatMap((find) => find(from, to));
}

export function weakens({ classification }: Difference): boolean {
  return classification === "weaken";
}

export function withChanges(settings: Settings, changes: readonly Change[]): Settings {
  const changed = structuredClone(settings);
  for (const { apply } of changes) apply(changed);
  return changed;
}

/** `base`, with only those differences of `other` that do not weaken it. */
export function raisedTo(base: Settings, other: Settings): Settings {
  return withChanges(base, changesBetween(base, other).filter((change) => !weakens(change)));
}

export function describe({ key, from, to }: Omit<Difference, "classification">): string {
  return `${key}: ${from} -> ${to}`;
}
