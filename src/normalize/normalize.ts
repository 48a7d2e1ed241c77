import type { SecurityObject, ToolCall } from "../core/action.ts";
import type { Policy } from "../core/policy.ts";
import type { World } from "../core/world.ts";
import { classify } from "./algebra.ts";

// deno-lint-ignore require-await
export async function normalize(call: ToolCall, _world: World, policy: Policy): Promise<SecurityObject> {
  return {
    id: crypto.randomUUID(),
    actionType: "other",
    tool: call.tool,
    effects: [],
    texts: [],
    ...classify([], policy),
  };
}
