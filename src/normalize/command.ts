import { isListed } from "../policy/paths.ts";
import { ruleNamed } from "../policy/programs.ts";
import { folderFrom } from "../shell/builtins.ts";
import type { Interpreter } from "../shell/interpreter.ts";
import { type Scope, subshell } from "../shell/scope.ts";
import { literal, type Value } from "../shell/value.ts";
import { type Arguments, withRole } from "./arguments.ts";
import type { Recorder } from "./recorder.ts";

/** Where code is being read, and where its effects go. */
export interface Reading {
  scope: Scope;
  stdin?: Value;
  shell: Interpreter;
  out: Recorder;
}

/** One run of one program. */
export interface Command extends Arguments, Reading {
  name: string;
  args: Value[];
}

/** Records what a table cannot describe. Gives the output, or undefined to let the table's roles apply as well. */
export type Reader = (command: Command) => Value | undefined;

/** The command with its `-C DIR` applied. */
export function inFolder(command: Command): Command {
  const cwd = withRole(command, "folder").reduce((cwd, folder) => folderFrom(cwd, folder.text), command.scope.cwd);
  return cwd === command.scope.cwd
    ? command
    : { ...command, scope: subshell(command.scope, { cwd, fallbackCwd: undefined }) };
}

/** Code that we cannot see. In a script that was on disk already, only a download is reason to stop. */
export function recordUnreadable({ scope, out }: Pick<Reading, "scope" | "out">, code?: Value): void {
  if (code?.origins.includes("download")) out.rule(ruleNamed("code.run-download"));
  else if (!scope.lenient) out.rule(ruleNamed("code.unreadable"));
}

/** The names of this shape among the variables that the call itself has set. */
export function variablesLike(shape: RegExp, { scope, out }: Reading): string[] {
  const names = [];
  for (const name in scope.variables) {
    out.budget.spend(0.1);
    if (shape.test(name)) names.push(name);
  }
  return names;
}

/** Elsewhere we cannot see what would be lost, so all but scratch and build output counts as a loss. */
export function recordDelete(path: Value, recursive: boolean, { scope, out }: Reading): void {
  if (!scope.remote) return out.delete(path, scope, { recursive });
  if (scope.disposable) return;
  const [target] = out.targets(literal(path.text.replace(/\*+$/, "")), scope);
  const { place } = out.world;
  if (isListed("system-folders", target, place) || target.absolute === "/" || target.absolute === place.home) {
    out.delete(path, scope, { recursive });
  } else if (
    target.zone !== "temp" && !isListed("generated", target, place) &&
    (recursive || path.glob || target.zone === "outside")
  ) {
    out.rule(ruleNamed("remote.destroy"));
  }
}
