import { join } from "../core/posix.ts";
import type { Interpreter } from "./interpreter.ts";
import type { Scope } from "./scope.ts";
import { EMPTY, isKnown, joined, literal, split, tainted, UNKNOWN, unknown, type Value, withText } from "./value.ts";

type Builtin = (args: Value[], scope: Scope, shell: Interpreter, stdin?: Value) => Value | void;

const withoutOptions = (args: Value[]) => args.filter((arg) => !/^-./.test(arg.text));

export function folderFrom(cwd: string, path: string): string {
  const full = /^(\/|\w:\/|\uffff)/.test(path) ? path : `${cwd}/${path}`;
  // Normalising would let `..` cancel a part that we do not know.
  return full.includes(UNKNOWN) ? full.slice(0, 4096) : join(full).slice(0, 4096).replace(/(.)\/$/, "$1");
}

const cd: Builtin = (args, scope, shell) => {
  const target = withoutOptions(args)[0] ?? scope.variables.HOME?.[0] ?? shell.machine.inherited("HOME");
  const previous = scope.cwd;
  const path = target.text === "-" ? scope.variables.OLDPWD?.[0].text ?? UNKNOWN : target.text;
  scope.cwd = folderFrom(previous, path);
  scope.variables.OLDPWD = [literal(previous)];
  const mayFail = !scope.exitsOnError && !scope.remote && !/[*\uffff]/.test(scope.cwd) &&
    !shell.machine.isFolder(scope.cwd);
  scope.fallbackCwd = mayFail ? scope.fallbackCwd ?? previous : undefined;
};

/** Bash evaluates a subscript in these arguments, even a quoted one. */
const checkSubscripts: Builtin = (args, scope, shell) => {
  if (args.some((arg) => /^[^[]*\[[^\]]*(\$\(|`)/.test(arg.text))) shell.machine.unreadable(scope);
};

const declare: Builtin = (args, scope, shell) => {
  checkSubscripts(args, scope, shell);
  for (const arg of args) {
    const name = /^(\w+)=/.exec(arg.text)?.[1];
    if (name) scope.variables[name] = [withText(arg, arg.text.slice(name.length + 1))];
  }
  if (args.every((arg) => /^-[px]+$/.test(arg.text))) return tainted("environment");
};

const read: Builtin = (args, scope, shell, stdin) => {
  checkSubscripts(args, scope, shell);
  const names = args.map((arg) => arg.text).filter((name) => /^[a-z_]\w*$/i.test(name));
  const lines = stdin ? split(stdin, /\n/) : [];
  const value = lines.length === 1 && names.length === 1 && isKnown(lines[0]) ? lines[0] : unknown(stdin);
  for (const name of names.length ? names : ["REPLY"]) {
    scope.variables[name] = [{ ...value, many: !!stdin && !isKnown(value) }];
  }
};

/** Builtins that change the shell's own state. All others are programs to the machine. */
export const BUILTINS: Readonly<Record<string, Builtin>> = {
  cd,
  pushd: cd,
  popd: (_, scope, shell) => cd([literal("-")], scope, shell),
  export: declare,
  declare,
  typeset: declare,
  local: (args, scope, shell) => void declare(args, scope, shell),
  readonly: (args, scope, shell) => void declare(args, scope, shell),
  let: checkSubscripts,
  read,
  mapfile: read,
  readarray: read,
  unset(args, scope, shell) {
    checkSubscripts(args, scope, shell);
    for (const { text } of withoutOptions(args)) scope.variables[text] = [EMPTY];
  },
  shift(args, scope) {
    scope.variables["@"] = scope.variables["@"]?.filter((arg, n) => arg.many || n >= Number(args[0]?.text ?? 1));
  },
  set(args, scope) {
    if (args.length === 0) return tainted("environment");
    if (/^-\w*e/.test(args[0].text)) scope.exitsOnError = true;
    if (args[0].text === "--" || !/^[-+]/.test(args[0].text)) {
      scope.variables["@"] = args.slice(Number(args[0].text === "--"));
    }
  },
  eval: (args, scope, shell, stdin) =>
    shell.machine.evaluate(joined(args.slice(Number(args[0]?.text === "--")), " "), scope, stdin),
  trap(args, scope, shell) {
    const [code, signal] = withoutOptions(args);
    if (signal && code.text !== "-") shell.later(code, scope);
  },
  alias(args, scope, shell) {
    for (const arg of args) {
      if (arg.text.includes("=")) shell.later(withText(arg, arg.text.replace(/^[^=]*=/, "")), scope);
    }
  },
};
