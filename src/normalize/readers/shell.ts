import { below } from "../../core/canonical.ts";
import { basename } from "../../core/posix.ts";
import { isListed } from "../../policy/paths.ts";
import { programNamed, ruleNamed } from "../../policy/programs.ts";
import { fromBase64 } from "../../shell/printers.ts";
import { type Scope, subshell } from "../../shell/scope.ts";
import { EMPTY, isKnown, joined, literal, tainted, UNKNOWN, unknown, type Value, withText } from "../../shell/value.ts";
import { asBash, fromUtf16 } from "../../shell/windows.ts";
import { flagValue, hasFlag, withRole } from "../arguments.ts";
import { type Reader, type Reading, recordUnreadable } from "../command.ts";
import { runInline } from "./inline.ts";

const MAX_SCRIPTS = 20;

/** The code in the scripts that a word names. One that is missing or too long is a program we do not know. */
export function scriptsAt(path: Value, reading: Reading, quietly = reading.scope.lenient): Value[] {
  const { out, scope, stdin } = reading;
  if (/^(-|\/dev\/stdin)$/.test(path.text)) return stdin ? [stdin] : [];
  if (basename(path.text) === UNKNOWN) return [path];
  const paths = path.glob
    ? out.targets(path, scope).slice(0, MAX_SCRIPTS).map(({ absolute }) => literal(absolute))
    : [path];
  return paths.map((path) => out.read(path, scope, quietly)).flatMap((content) => {
    if (content.origins.includes("secret")) return [];
    const code = out.loaded(content);
    return code.text !== UNKNOWN || path.piped || code.origins.includes("download") ? [code] : [];
  });
}

/** Runs code in `scope`. What was on disk before the call is read leniently, and only once at a time. */
function runCode(code: Value, scope: Scope, { shell, stdin }: Reading): Value {
  if (!code.file) return shell.machine.evaluate(code, scope, stdin === code ? undefined : stdin);
  const { lenient, running } = scope;
  if (running.includes(code.file)) return unknown();
  Object.assign(scope, { lenient: true, running: [...running, code.file] });
  const output = shell.source(code.text.replace(/^\ufeff|\r(?=\n)/g, ""), scope, stdin);
  Object.assign(scope, { lenient, running });
  return output;
}

function childShell(scope: Scope, name: Value | undefined, args: Value[]): Scope {
  const child = subshell(scope, { exitsOnError: false });
  child.variables["0"] = [name ?? literal("sh")];
  child.variables["@"] = args;
  return child;
}

export function recordBareShell({ out, scope }: Reading): Value {
  if (!scope.lenient) out.rule(ruleNamed("code.bare-shell"));
  return tainted("shell");
}

export const readShell: Reader = (command) => {
  const { stdin, scope } = command;
  const operands = command.operands.filter(({ text }, n) => n > 0 || !/^\+\w+$/.test(text));
  if (hasFlag(command, "-n", "--version", "--help")) return EMPTY;
  const startUp = [...withRole(command, "read"), ...scope.variables.BASH_ENV ?? [], ...scope.variables.ENV ?? []];
  for (const code of startUp.flatMap((path) => isKnown(path) ? scriptsAt(path, command) : [])) {
    const child = subshell(scope);
    child.variables.BASH_ENV = child.variables.ENV = [];
    runCode(code, child, command);
  }
  if (hasFlag(command, "-c", "--command")) {
    return runCode(operands[0] ?? unknown(), childShell(scope, operands[1], operands.slice(2)), command);
  }
  if (operands.length > 0 && !hasFlag(command, "-s")) {
    const child = () => childShell(scope, operands[0], operands.slice(1));
    return joined(scriptsAt(operands[0], command).map((code) => runCode(code, child(), command)));
  }
  if (!stdin || hasFlag(command, "-i")) recordBareShell(command);
  const output = stdin &&
    runCode(command.out.loaded(stdin), childShell(scope, undefined, operands), { ...command, stdin: undefined });
  return output && !hasFlag(command, "-i") ? output : tainted("shell");
};

export const readSource: Reader = (command) => {
  const { operands: [path], scope } = command;
  if (!path) return EMPTY;
  const own = scope.variables["0"];
  scope.variables["0"] = [path];
  const output = joined(scriptsAt(path, command).map((code) => runCode(code, scope, command)));
  scope.variables["0"] = own;
  return output;
};

/** A program named by its path, if that is a script of the user's. */
export function runExecutable(path: Value, args: Value[], reading: Reading): Value | undefined {
  const { out, scope } = reading;
  const [target] = out.targets(path, scope);
  const { place } = out.world;
  const installed = target.zone === "outside" && below(place.home, target.absolute) === null;
  if (scope.remote || (!out.wasWritten(target.absolute) && (installed || isListed("generated", target, place)))) {
    return undefined;
  }
  const [code] = scriptsAt(path, reading, true);
  if (!code) return undefined;
  const interpreter = /^#!.*?([a-z]+)[\d.]*(?: -.*)?\r?$/m.exec(code.text.slice(0, 200))?.[1] ?? "sh";
  const { reader, language } = programNamed(interpreter) ?? {};
  if (language) return runInline(code, language, args, reading);
  if (code.text === UNKNOWN) recordUnreadable(reading, code);
  return reader === "shell" ? runCode(code, childShell(scope, path, args), reading) : undefined;
}

/** powershell, pwsh, cmd and Invoke-Expression. */
export const readWindowsShell: Reader = (command) => {
  const { operands, scope, stdin } = command;
  const encoded = flagValue(command, "-encodedcommand", "-ec");
  const file = flagValue(command, "-file");
  const decoded = encoded && fromBase64(encoded);
  const code = decoded
    ? withText(decoded, fromUtf16(decoded.text))
    : file
    ? scriptsAt(file, command)[0]
    : operands.length
    ? joined(operands, " ")
    : stdin;
  if (!code) return file || hasFlag(command, "-version", "--version") ? EMPTY : recordBareShell(command);
  return runCode(
    { ...code, text: scope.windows && !file ? code.text : asBash(code.text) },
    subshell(scope, { windows: true }),
    command,
  );
};

/** Keys sent to a terminal may be a command, or an answer to some prompt. */
export const readKeystrokes: Reader = ({ operands, shell, scope }) => {
  const typed = operands.map((key) => /^(Enter|C-m)$/.test(key.text) ? literal("\n") : key);
  return shell.machine.evaluate(joined(typed), subshell(scope, { lenient: true }));
};

/** A new container can only harm what is mounted into it. */
export const readContainer: Reader = (command) => {
  const { flags, operands, shell, scope, stdin } = command;
  const mounts = [...flags.get("-v") ?? [], ...flags.get("--volume") ?? []].map(({ text }) => text.split(":"));
  const onHost = (arg: Value) => {
    const [from, to] = mounts.find(([from, to]) => /^[/.~]/.test(from) && to && below(to, arg.text) !== null) ?? [];
    return from ? withText(arg, from + arg.text.slice(to.length)) : arg;
  };
  const argv = operands.slice(1).map(onHost);
  const remote = argv.every((arg, n) => arg === operands[n + 1]);
  const disposable = mounts.length === 0 && !hasFlag(command, "--mount", "--volumes-from") &&
    command.subcommand[0] !== "compose";
  const output = shell.command(argv, subshell(scope, { remote, disposable }), stdin ?? EMPTY);
  return disposable && !hasFlag(command, "-e", "--env", "--env-file") ? unknown(stdin) : output;
};
