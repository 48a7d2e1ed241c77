import type { FunctionNode } from "./syntax.ts";
import { isKnown, joined, unknown, type Value } from "./value.ts";

const MAX_CHOICES = 4;

/** Where a command runs. */
export interface Site {
  /** May hold UNKNOWN. */
  cwd: string;
  /** Where we still are if an earlier `cd` failed or was skipped. */
  fallbackCwd?: string;
  /** Inside a script that was on disk already, where being hard to read is no reason to stop. */
  lenient?: boolean;
  /** On another machine or in a container, whose files we cannot see. */
  remote?: boolean;
  /** In a new container, whose own files nobody will miss. */
  disposable?: boolean;
}

export interface Scope extends Site {
  /** Each is an array, as in Bash; "@" holds the positional parameters. A child inherits by prototype. */
  variables: Record<string, readonly Value[] | undefined>;
  functions: Record<string, FunctionNode | undefined>;
  /** The scripts, targets and aliases that are being read, so that one which calls itself is read once. */
  running: readonly string[];
  exitsOnError?: boolean;
  /** PowerShell or cmd. Much of that is no Bash at all, so a syntax error there says nothing. */
  windows?: boolean;
}

export function rootScope(cwd: string): Scope {
  return { cwd, variables: Object.create(null), functions: Object.create(null), running: [] };
}

export function subshell(scope: Scope, changes?: Partial<Scope>): Scope {
  return { ...scope, variables: Object.create(scope.variables), functions: Object.create(scope.functions), ...changes };
}

/** Takes in what a branch may or may not have done: a variable with two possible values becomes unknown. */
export function absorb(scope: Scope, branch: Scope): void {
  for (const [name, after = []] of Object.entries(branch.variables)) {
    const before = scope.variables[name] ?? [];
    const [was, now] = [joined(before, " "), joined(after, " ")];
    const choices = [was, now].flatMap((value) => value.choices ?? value);
    const few = choices.length <= MAX_CHOICES && choices.every((choice) => isKnown(choice) && !/\s/.test(choice.text));
    const same = was.text === "" || (was.text === now.text && !was.choices);
    scope.variables[name] = same ? after : [{ ...unknown(was, now), choices: few ? choices : undefined }];
  }
  Object.assign(scope.functions, branch.functions);
  scope.fallbackCwd = branch.fallbackCwd;
  scope.cwd = branch.cwd;
}
