import { subshell } from "../../shell/scope.ts";
import { isKnown, joined, literal, split, unknown, type Value, withText } from "../../shell/value.ts";
import { flagValue, hasFlag } from "../arguments.ts";
import type { Command, Reader } from "../command.ts";

const MAX_ITEMS = 100;

export function substituted(argv: readonly Value[], placeholder: string | RegExp, item: Value): Value[] {
  return argv.map((arg) =>
    joined(arg.text.split(placeholder).flatMap((text, n) => [...(n > 0 ? [item] : []), withText(arg, text)]))
  );
}

/** What is read from the input, or one unknown item that stands for any number. */
function itemsOf(command: Command, separator: RegExp): Value[] {
  const file = flagValue(command, "-a", "--arg-file");
  const input = file ? command.out.read(file, command.scope) : command.stdin;
  const items = input && isKnown(input) ? split(input, separator) : [];
  return items.length > 0 && items.length <= MAX_ITEMS ? items : [{ ...unknown(input), many: true }];
}

export const readXargs: Reader = (command) => {
  const { shell, scope, operands } = command;
  const argv = operands.length > 0 ? operands : [literal("echo")];
  const placeholder = flagValue(command, "-I", "-J", "--replace")?.text ||
    (hasFlag(command, "-i", "--replace") && "{}");
  const runs = placeholder
    ? itemsOf(command, /\n/).map((item) => substituted(argv, placeholder, item))
    : [[...argv, ...itemsOf(command, hasFlag(command, "-0", "--null", "-d") ? /\n/ : /\s+/)]];
  return joined(runs.map((run) => shell.command(run, subshell(scope))));
};

export const readParallel: Reader = (command) => {
  const { shell, scope, operands } = command;
  const placeholder = /\{[\d./#%]{0,4}\}/;
  const end = operands.findIndex(({ text }) => /^::::?\+?$/.test(text));
  const template = operands.slice(0, end < 0 ? undefined : end);
  const listed = operands[end]?.text === ":::" ? operands.slice(end).filter(({ text }) => !text.startsWith(":::")) : [];
  const items = listed.length > 0 && listed.length <= MAX_ITEMS ? listed : itemsOf(command, /\n/);
  return joined(items.map((item) => {
    const argv = template.some(({ text }) => placeholder.test(text))
      ? substituted(template, placeholder, item)
      : [...template, item];
    // A command given as one word goes through a shell.
    return template.length === 0 || /\s/.test(argv[0].text)
      ? shell.machine.evaluate(joined(argv, " "), subshell(scope))
      : shell.command(argv, subshell(scope));
  }));
};
