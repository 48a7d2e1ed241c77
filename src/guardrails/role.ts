import { effectsOf } from "../core/effects.ts";
import { roleScope } from "../policy/roles.ts";
import { guardrail } from "./define.ts";

export const roleBoundary = guardrail(function* ({ effects }, { policy: { role }, place }) {
  if (!role) return;
  for (const { target } of effectsOf(effects, "read", "write", "delete")) {
    if (target.zone === "repo" && roleScope(role, target, place) !== "blocked") continue;
    const explanation = target.zone === "repo"
      ? "The role is barred from this path."
      : "With a role active, paths outside the repo are barred.";
    yield { rule: "role.blocked", verdict: "BLOCK", risk: "high", reason: "role_blocked_target", explanation };
  }
});

export const roleScopes = guardrail(function* ({ effects }, { policy: { role }, place, elevated }) {
  if (!role) return;
  for (const effect of effectsOf(effects, "read", "write", "delete")) {
    const { target } = effect;
    const searches = effect.kind === "read" && effect.folder;
    if (
      searches || target.zone !== "repo" || elevated.has(target.absolute) ||
      roleScope(role, target, place) !== "suspicious"
    ) continue;
    const explanation = "The path is outside the role's scope.";
    yield {
      rule: "role.out-of-scope",
      verdict: "AUTH",
      risk: "medium",
      reason: "role_out_of_scope",
      explanation,
      about: target,
    };
  }
});
