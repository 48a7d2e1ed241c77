import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { UsageError } from "../core/errors.ts";
import { fileInfo } from "../store/files.ts";
import { type Command, COMMON_OPTIONS, type Invocation, type Option } from "./command.ts";
import { COMMANDS, commandsUnder } from "./registry.ts";
import { choiceOf, didYouMean } from "./suggest.ts";

const ALIASES = new Map(
  Object.entries({ "--version": "version", "-V": "version", "-v": "version", "--help": "help", "-h": "help" }),
);

const seeHelp = (topic = "") => `See \`${`doberman help ${topic}`.trim()}\`.`;

function operandsOf({ name, operands: usage = "", choices }: Command, operands: string[]): string[] {
  const words = (text: string): string[] => text.match(/[A-Za-z][^\s\]]*/g) ?? [];
  const missing = words(usage.replace(/\[.*\]/, ""))[operands.length];
  if (missing) throw new UsageError(`${missing.replace("...", "")} is missing. Usage: doberman ${name} ${usage}`);
  const extra = usage.includes("...") ? undefined : operands[words(usage).length];
  if (extra !== undefined) throw new UsageError(`"${extra}" was not expected. ${seeHelp(name)}`);
  return operands.map((text, n) => n === 0 ? choiceOf(words(usage)[0].toLowerCase(), text, choices) : text);
}

function unknownOption(command: Command, flag: string, known: string[]): UsageError {
  if (/^-[\d.]$/.test(flag)) return new UsageError(`A negative number is not valid here. ${seeHelp(command.name)}`);
  const similar = flag.length > 2 ? didYouMean(flag, known.map((name) => `--${name}`)) : undefined;
  const wrapped = command.operands?.includes("--") && "If it belongs to your command, put -- before that.";
  return new UsageError(`There is no option ${flag}. ${similar || wrapped || seeHelp(command.name)}`);
}

function valueOf(flag: string, { value: placeholder, choices }: Option, given: unknown): string | true {
  if (!placeholder && given === true) return given;
  if (!placeholder) throw new UsageError(`${flag} takes no value. Give it on its own.`);
  if (typeof given === "string" && !/^(--|$)/.test(given)) return choiceOf(`value for ${flag}`, given, choices);
  throw new UsageError(`${flag} needs a value: ${flag} ${placeholder}`);
}

/** Undefined if the arguments ask for help. */
function invocationOf(command: Command, args: string[]): Invocation | undefined {
  const known = { ...COMMON_OPTIONS, ...command.options };
  const types = Object.entries(known).map((
    [name, { short, value, multiple = false }],
  ) => [name, { type: value ? "string" : "boolean", multiple, ...(short && { short }) }]);
  // Not strict, so that the messages are ours.
  const { values, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false });
  const options = values as Invocation["options"];
  if (options.help === true) return undefined;
  for (const [name, given] of Object.entries(options)) {
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    if (!Object.hasOwn(known, name)) throw unknownOption(command, flag, Object.keys(known));
    const read = (value: unknown) => valueOf(flag, known[name], value);
    options[name] = Array.isArray(given) ? given.map(read) as string[] : read(given);
  }
  const operands = operandsOf(command, positionals);
  const path = resolve(String(options.path ?? "."));
  if (options.path && !fileInfo(`${path}/.`)?.isDirectory) {
    throw new UsageError(`--path ${options.path} is not a folder.`);
  }
  return { operands, options, path };
}

export function unknownCommand(words: string[]): UsageError {
  const siblings = commandsUnder(words[0]);
  const typed = siblings.length > 0 ? words.slice(0, 2).join(" ") : words[0];
  const names = siblings.length > 0
    ? siblings.map(({ name }) => name)
    : COMMANDS.flatMap(({ name }) => [name.split(" ")[0], name]);
  const hint = seeHelp(siblings.length > 0 ? words[0] : "");
  if (typed.startsWith("-")) return new UsageError(`Name a command before its options. ${hint}`);
  return new UsageError(`There is no command "${typed}". ${didYouMean(typed, names) ?? hint}`);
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
