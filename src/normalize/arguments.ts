import type { Program, Role } from "../policy/programs.ts";
import { literal, type Value, withText } from "../shell/value.ts";

/** A command line, read as its program would read it. */
export interface Arguments {
  /** The entry that applies, after subcommands and variants. */
  program: Program;
  /** Each option that is given, with its values. */
  flags: Map<string, Value[]>;
  subcommand: string[];
  operands: Value[];
  /** Operands that follow an option we do not know, and so may be its value. */
  doubtful: Set<Value>;
  /** How many operands stand before `--`. */
  dashes?: number;
}

/** These take all that follows, options included. */
const TAKES_THE_REST: (Role | undefined)[] = ["command", "shell", "script"];

export function operandRole({ operands = [] }: Program, position: number): Role | undefined {
  return operands[position] ?? operands.at(-1);
}

function refined(program: Program, change: Program): Program {
  const traits = change.traits ?? program.traits;
  return { ...program, subcommands: undefined, ...change, traits, options: { ...program.options, ...change.options } };
}

/** Reads `-xvf FILE` letter by letter. True if one of them took a value. */
function readLetters(
  arg: Value,
  options: Record<string, Role>,
  set: (flag: string, value?: Value) => void,
  next: () => Value,
): boolean {
  for (let at = 1; at < Math.min(arg.text.length, 16); at++) {
    const [flag, rest] = [`-${arg.text[at]}`, arg.text.slice(at + 1)];
    if (!(flag in options)) set(flag);
    else {
      set(flag, rest ? withText(arg, rest.replace(/^=/, "")) : next());
      return true;
    }
  }
  return false;
}

export function parseArguments(args: readonly Value[], entry: Program): Arguments {
  const parsed: Arguments = { program: entry, flags: new Map(), subcommand: [], operands: [], doubtful: new Set() };
  const { flags, operands } = parsed;
  const windows = entry.traits?.includes("windows");
  let afterUnknownOption = false;
  let restIsOperands = false;

  const set = (flag: string, value?: Value) => {
    if (flag.startsWith("--")) flags.delete(flag.startsWith("--no-") ? `--${flag.slice(5)}` : `--no-${flag.slice(2)}`);
    if (!flags.has(flag)) flags.set(flag, []);
    if (value) flags.get(flag)!.push(value);
    const variant = parsed.program.variants?.find((variant) => variant.flags.includes(flag));
    if (variant) parsed.program = refined(parsed.program, variant);
  };

  for (let n = 0; n < args.length; n++) {
    const arg = args[n];
    const { options = {}, switches = [], subcommands, traits } = parsed.program;
    if (!restIsOperands && arg.text === "--") {
      parsed.dashes = operands.length;
      restIsOperands = true;
    } else if (n === 0 && subcommands && /^\+\w/.test(arg.text)) {
      set(arg.text); // As in `cargo +nightly`.
    } else if (!restIsOperands && (/^-./.test(arg.text) || (windows && /^\/[a-z]$/i.test(arg.text)))) {
      const equals = arg.text.indexOf("=");
      const given = equals < 0 ? arg.text : arg.text.slice(0, equals);
      const spelled = windows ? given.toLowerCase() : given;
      const known = [...switches, ...Object.keys(options)];
      const abbreviated = (windows || (spelled.startsWith("--") && switches.length > 0)) && !known.includes(spelled);
      const name = (abbreviated && known.find((flag) => flag.startsWith(spelled))) || spelled;
      afterUnknownOption = equals < 0 && !known.includes(name);
      if (name.startsWith("--") || windows || traits?.includes("single-dash") || (name.length > 2 && name in options)) {
        set(name, equals >= 0 ? withText(arg, arg.text.slice(equals + 1)) : name in options ? args[++n] : undefined);
        continue;
      }
      // Kept whole too, in case this program has long options with one dash.
      if (name.length > 2) set(name);
      if (readLetters(arg, options, set, () => args[++n] ?? literal(""))) afterUnknownOption = false;
    } else if (
      subcommands && Object.hasOwn(subcommands, arg.text) && operands.every((operand) => parsed.doubtful.has(operand))
    ) {
      parsed.subcommand.push(arg.text);
      parsed.program = refined(parsed.program, subcommands[arg.text]);
      operands.length = 0;
      afterUnknownOption = false;
    } else {
      if (afterUnknownOption) parsed.doubtful.add(arg);
      afterUnknownOption = false;
      restIsOperands ||= TAKES_THE_REST.includes(operandRole(parsed.program, operands.length));
      operands.push(arg);
    }
  }
  return parsed;
}

export function hasFlag({ flags }: Arguments, ...names: string[]): boolean {
  return names.some((name) => flags.has(name));
}

export function flagValue({ flags }: Arguments, ...names: string[]): Value | undefined {
  return names.flatMap((name) => flags.get(name) ?? []).at(-1);
}

/** The options' values and the operands that play this role. */
export function withRole({ program, flags, operands }: Arguments, role: Role): Value[] {
  const values = [...flags].flatMap(([flag, values]) => program.options?.[flag] === role ? values : []);
  return [...values, ...operands.filter((_, n) => operandRole(program, n) === role)];
}

/** The subcommand and the operands, as text. */
export function commandWords({ subcommand, operands }: Arguments): string[] {
  return [...subcommand, ...operands.map((operand) => operand.text)];
}
