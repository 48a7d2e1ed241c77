import type { ActionType, SecurityObject, ToolCall } from "../core/action.ts";
import { type Effect, effectsOf } from "../core/effects.ts";
import { DobermanError } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import type { World } from "../core/world.ts";
import { classify } from "./algebra.ts";
import { guardedWithin, weighLosses } from "./loss.ts";
import { recordCommand } from "./machine.ts";
import { recordOtherTool } from "./other-tools.ts";
import { Recorder } from "./recorder.ts";
import { required, TOOLS } from "./tools.ts";

const SHELL_TOOLS = ["Bash", "Monitor", "PowerShell"];

function actionType(effects: readonly Effect[], isCommand: boolean): ActionType {
  const has = (kind: Effect["kind"]) => effects.some((effect) => effect.kind === kind);
  const programs = effectsOf(effects, "execute").map(({ program }) => program);
  if (effectsOf(effects, "send").some(({ channel }) => channel === "package")) return "package_install";
  if (isCommand || programs.length > 0) return programs.length === 1 && programs[0] === "git" ? "git_op" : "shell_exec";
  if (has("delete")) return "file_delete";
  return has("write") ? "file_write" : has("send") ? "network_request" : has("read") ? "file_read" : "other";
}

/** Turns a call, once, into the effects that every guardrail reads. */
export function normalize(call: ToolCall, world: World, policy: Policy): SecurityObject {
  if (typeof call.tool !== "string" || typeof call.input !== "object" || call.input === null) {
    throw new DobermanError("The call needs a tool's name and an object of arguments.");
  }
  const isCommand = SHELL_TOOLS.includes(call.tool) && !(call.tool === "Monitor" && call.input.command === undefined);
  const command = isCommand ? required(call, "command") : undefined;
  const out = new Recorder(world, policy);
  if (command !== undefined) recordCommand(command, call, out);
  else if (Object.hasOwn(TOOLS, call.tool)) TOOLS[call.tool](call, out);
  else recordOtherTool(call, out);
  const { effects, texts } = out;
  const deletes = effectsOf(effects, "delete");
  if (deletes.length > 0) {
    weighLosses(deletes, world);
    effects.push(...guardedWithin(deletes, world, policy));
  }
  const type = actionType(effects, isCommand);
  return {
    id: crypto.randomUUID(),
    actionType: type,
    tool: call.tool,
    command,
    effects,
    texts,
    ...classify(effects, policy),
  };
}
