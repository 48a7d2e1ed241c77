/** Standing elevations: for one role, one action type and one path class, `role_out_of_scope` is not raised. */
import type { SecurityObject } from "../core/action.ts";
import { fileTargets, pathClass } from "../store/path-class.ts";
import type { Store } from "../store/store.ts";
import { listGrants, prepareGrant } from "./grants.ts";
import { newItem } from "./shelf.ts";

export const STANDING_DAYS = 7;

export const standingScope = (actionType: string, pathClass: string): string => `${actionType} ${pathClass}`;

/** Returns the elevation's id. */
export async function grantStanding(store: Store, role: string, scope: string): Promise<string> {
  const item = newItem(store, "", STANDING_DAYS * 86_400);
  (await prepareGrant(store, { ...item, kind: "standing", role, scope }))();
  return item.id;
}

/** The action's absolute paths that an elevation covers, each with that elevation's id. */
export async function elevatedPaths(store: Store, role: string, action: SecurityObject): Promise<Map<string, string>> {
  const elevated = new Map<string, string>();
  const targets = fileTargets(action).filter(({ certainty }) => certainty === "literal");
  const grants = targets.length > 0 ? await listGrants(store, "standing") : [];
  for (const target of grants.length > 0 ? targets : []) {
    const scope = standingScope(action.actionType, await pathClass(target, store.fingerprint));
    const grant = grants.find((each) => each.role === role && each.scope === scope);
    if (grant) elevated.set(target.absolute, grant.id);
  }
  return elevated;
}
