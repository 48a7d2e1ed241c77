import { subshell } from "../../shell/scope.ts";
import { joined, literal, tainted, UNKNOWN, unknown, type Value } from "../../shell/value.ts";
import { flagValue, hasFlag, withRole } from "../arguments.ts";
import { type Reader, type Reading, recordUnreadable } from "../command.ts";
import { changes } from "../loss.ts";
import { Calls } from "./calls.ts";
import { Expressions } from "./expressions.ts";
import { recordBareShell, scriptsAt } from "./shell.ts";

/** A committed script is the project's own; one that is new or changed may be the agent's. */
function isCommitted(file: string, { out }: Reading): boolean {
  const [{ zone, relative }] = out.targets(literal(file), { cwd: "/" });
  if (zone !== "repo") return zone === "outside";
  const found = changes(out.world.place.root, [`:(literal)${relative}`], out.world);
  return found !== undefined && found.edited.length + found.untracked.length === 0;
}

const MAY_DO_HARM =
  /rmtree|unlink|remove|\brm|system|subprocess|exec|spawn|popen|write|open\(|requests|urlopen|fetch\(|`/i;

export function runInline(given: Value, language: string, argv: Value[], reading: Reading): Value {
  const code = reading.out.loaded(given);
  if (code.text.trim() === UNKNOWN && !code.file) recordUnreadable(reading, code);
  if (code.file && (reading.shell.tired || !MAY_DO_HARM.test(code.text) || isCommitted(code.file, reading))) {
    return unknown();
  }
  const running = code.file ?? code.text;
  if (reading.scope.running.includes(running)) return unknown();
  const scope = subshell(reading.scope, { running: [...reading.scope.running, running] });
  if (code.file) scope.lenient = true;
  const inner = { ...reading, scope };
  const calls = new Calls(code.text, language, argv, inner, (text) => runInline(text, language, [], inner));
  new Expressions(code.text, language, calls).list();
  return unknown(reading.stdin, joined(calls.printed));
}

/** python, node, ruby, perl, php and awk: code on the command line, in a script, or on the input. */
export const readInterpreter: Reader = (command) => {
  const { operands, program: { language = "" }, stdin, out, scope, shell } = command;
  const module = language === "python" ? flagValue(command, "-m") : undefined;
  if (module) {
    const rest = command.args.slice(command.args.findIndex(({ text }) => text.endsWith(module.text)) + 1);
    return shell.command([module, ...rest], subshell(scope), stdin);
  }
  const inline = withRole(command, "code");
  const files = withRole(command, "read").filter(({ text }) => !/^\w+=/.test(text));
  const input = joined(files.map((path) => out.read(path, scope)));
  if (hasFlag(command, "-i")) { for (const path of files) out.write(path, scope); }
  if (language === "javascript" && hasFlag(command, "-p", "--print")) inline.unshift(literal("print("));
  if (inline.length > 0) return unknown(input, runInline(joined(inline, "\n"), language, operands, command));
  const [script] = withRole(command, "script");
  if (/^https?:/.test(script?.text)) recordUnreadable(command, tainted("download"));
  if (script) {
    return unknown(
      input,
      ...scriptsAt(script, command).map((code) => runInline(code, language, operands.slice(1), command)),
    );
  }
  if (stdin) return runInline(stdin, language, [], { ...command, stdin: undefined });
  return command.args.length === 0 || hasFlag(command, "-i") ? recordBareShell(command) : unknown();
};
