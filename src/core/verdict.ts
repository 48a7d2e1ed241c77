/** Each scale is listed from lowest to highest; that order is the only one. */
export const VERDICTS = ["PASS", "AUTH", "BLOCK"] as const;
export const RISKS = ["low", "medium", "high", "critical"] as const;
export const MODES = ["light", "balanced", "strict", "paranoid"] as const;
export const TIERS = ["soft_confirm", "local_auth", "two_factor", "role_elevation"] as const;

export type Verdict = typeof VERDICTS[number];
export type Risk = typeof RISKS[number];
export type Mode = typeof MODES[number];
export type Tier = typeof TIERS[number];

export function highest<T>(scale: readonly T[], values: readonly T[]): T {
  return scale.findLast((step) => values.includes(step)) ?? scale[0];
}

export function atLeast(mode: Mode, floor: Mode): boolean {
  return MODES.indexOf(mode) >= MODES.indexOf(floor);
}

/** For what a person may approve in Light and Balanced, and nobody in Strict and Paranoid. */
export function blockWhenStrict(mode: Mode): "AUTH" | "BLOCK" {
  return atLeast(mode, "strict") ? "BLOCK" : "AUTH";
}
