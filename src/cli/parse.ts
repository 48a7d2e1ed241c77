import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { UsageError } from "../core/errors.ts";
import { fileInfo } from "../store/files.ts";
import { type Command, COMMON_OPTIONS, type Invocation } from "./command.ts";
import { COMMANDS, commandsUnder } from "./registry.ts";
import { didYouMean } from "./suggest.ts";

const ALIASES = new Map([["--version", "version"], ["-V", "version"], ["-v", "version"], ["--help", "help"], [
  "-h",
  "help",
]]);

function checkChoice(what: string, value: string, choices: readonly string[] | undefined, seeHelp: string): void {
  if (!choices || choices.includes(value)) return;
  const valid = choices.length > 12 ? seeHelp : `Choose from ${choices.join(", ")}.`;
  throw new UsageError(
    `"${value}" is not a valid ${what}. ${didYouMean(value, choices, "")} ${valid}`.replace("  ", " "),
  );
}

function checkOperands({ name, operands: usage = "", choices }: Command, operands: string[], seeHelp: string): void {
  const words = (text: string): string[] => text.match(/[A-Za-z][^\s\]]*/g) ?? [];
  const missing = words(usage.replace(/\[.*\]/, ""))[operands.length];
  if (missing) throw new UsageError(`${missing.replace("...", "")} is missing. Usage: doberman ${name} ${usage}`);
  const extra = usage.includes("...") ? undefined : operands[words(usage).length];
  if (extra !== undefined) throw new UsageError(`"${extra}" was not expected. ${seeHelp}`);
  if (operands.length > 0) checkChoice(words(usage)[0].toLowerCase(), operands[0], choices, seeHelp);
}

/** Undefined if the arguments ask for help. */
function invocationOf(command: Command, args: string[]): Invocation | undefined {
  const known = { ...COMMON_OPTIONS, ...command.options };
  const seeHelp = `See "doberman help ${command.name}".`;
  const types = Object.entries(known).map((
    [name, { short, value, multiple = false }],
  ) => [name, { type: value ? "string" : "boolean", multiple, ...(short && { short }) }]);
  // Not strict, so that the messages are ours.
  const { values, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false });
  const options = values as Invocation["options"];
  if (options.help === true) return undefined;
  for (const [name, given] of Object.entries(options)) {
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    if (/^[\d.]$/.test(name)) throw new UsageError(`A negative number is not valid here. ${seeHelp}`);
    if (!Object.hasOwn(known, name)) {
      const hint = command.operands?.includes("--") ? "If it belongs to your command, put -- before that." : seeHelp;
      const flags = name.length === 1 ? [] : Object.keys(known).map((option) => `--${option}`);
      throw new UsageError(`There is no option ${flag}. ${didYouMean(flag, flags, hint)}`);
    }
    const { value: placeholder, choices } = known[name];
    for (const value of [given].flat()) {
      if (!placeholder) {
        if (value !== true) throw new UsageError(`${flag} takes no value. ${seeHelp}`);
      } else if (typeof value !== "string" || /^(--|$)/.test(value)) {
        throw new UsageError(`${flag} needs a value: ${flag} ${placeholder}`);
      } else checkChoice(`value for ${flag}`, value, choices, seeHelp);
    }
  }
  checkOperands(command, positionals, seeHelp);
  const path = resolve(String(options.path ?? "."));
  if (options.path && !fileInfo(`${path}/.`)?.isDirectory) {
    throw new UsageError(`--path ${options.path} is not a folder.`);
  }
  return { operands: positionals, options, path };
}

export function unknownCommand(words: string[]): UsageError {
  const siblings = commandsUnder(words[0]);
  const typed = siblings.length > 0 ? words.slice(0, 2).join(" ") : words[0];
  const names = siblings.length > 0
    ? siblings.map(({ name }) => name)
    : COMMANDS.flatMap(({ name }) => [name.split(" ")[0], name]);
  const hint = `See "doberman help${siblings.length > 0 ? ` ${words[0]}` : ""}".`;
  if (typed.startsWith("-")) return new UsageError(`Name a command before its options. ${hint}`);
  return new UsageError(`There is no command "${typed}". ${didYouMean(typed, names, hint)}`);
}

/** Every way of asking for help becomes the `help` command. */
export function parseCommandLine([first = "help", ...rest]: string[]): { command: Command; invocation: Invocation } {
  const args = [ALIASES.get(first) ?? first, ...rest];
  const named = (words: string[]) => COMMANDS.find(({ name }) => name === words.join(" "));
  const command = named(args.slice(0, 2)) ?? named(args.slice(0, 1));
  const hasSubcommands = commandsUnder(args[0]).some(({ name }) => name !== args[0]);
  const wordFollows = /^[^-]/.test(args[1] ?? "-");
  if (!command && hasSubcommands && !wordFollows) return parseCommandLine(["help", args[0]]);
  if (!command || (command.name === args[0] && !command.operands && hasSubcommands && wordFollows)) {
    throw unknownCommand(args);
  }
  const words = command.name.split(" ");
  const invocation = invocationOf(command, args.slice(words.length));
  return invocation ? { command, invocation } : parseCommandLine(["help", ...words]);
}
