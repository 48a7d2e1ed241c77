import type { CanonicalPath } from "../core/canonical.ts";
import type { Role } from "../core/policy.ts";
import { highest } from "../core/verdict.ts";
import type { Place } from "../core/world.ts";
import { matchesPath } from "./paths.ts";

const SCOPES = ["allowed", "suspicious", "blocked"] as const;
export type Scope = typeof SCOPES[number];

/** Blocked beats suspicious beats allowed. What matches nothing is suspicious, and what is outside the repo blocked. */
export function roleScope(role: Role, path: CanonicalPath, place: Place): Scope {
  if (path.relative === null) return "blocked";
  const own = SCOPES.findLast((scope) => matchesPath(role[scope], path, place)) ?? "suspicious";
  return role.within ? highest(SCOPES, [own, roleScope(role.within, path, place)]) : own;
}
