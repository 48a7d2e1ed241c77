import type { CommandMatch, CommandRule } from "../core/command-rule.ts";
import { wildcard } from "../core/glob.ts";
import { type BuiltInRule, ruleNamed, rulesFor } from "../policy/programs.ts";
import { hasFlag } from "./arguments.ts";
import type { Command } from "./command.ts";
import { recordDiscard } from "./readers/git-loss.ts";
import { isDestructive, isHarmless, wordsOf } from "./verbs.ts";

const list = (value: CommandMatch["anyFlag"]) => value === undefined ? [] : [value].flat();

/** The words in order, passing over what may be an unknown option's value. */
function startsWith({ subcommand, operands, doubtful }: Command, wanted: string): boolean {
  const words = wanted.split(" ");
  for (const word of [...subcommand, ...operands]) {
    if (wildcard(words[0].toLowerCase(), (typeof word === "string" ? word : word.text).toLowerCase())) words.shift();
    else if (typeof word === "string" || !doubtful.has(word)) return false;
    if (words.length === 0) return true;
  }
  return false;
}

function matches(match: CommandMatch, command: Command): boolean {
  const flag = (wanted: string) => {
    const [name, value] = wanted.split(/=(.*)/);
    if (value === undefined) return command.flags.has(name);
    const next = command.args.filter((_, n) => command.args[n - 1]?.text === name);
    return [...command.flags.get(name) ?? [], ...next].some(({ text }) =>
      wildcard(value.toLowerCase(), text.toLowerCase())
    );
  };
  const variable = (wanted: string) => {
    const [name, value = "*"] = wanted.split("=");
    return !!command.scope.variables[name]?.some(({ text }) => wildcard(value, text));
  };
  const argument = (wanted: string) =>
    command.args.some(({ text }) => wildcard(wanted.toLowerCase(), text.toLowerCase()));
  const any = (wanted: CommandMatch["anyFlag"], test: (one: string) => boolean) =>
    wanted === undefined || list(wanted).some(test);
  return list(match.program).some((name) => name.toLowerCase() === command.name) &&
    any(match.subcommand, (words) => startsWith(command, words)) && any(match.anyFlag, flag) &&
    any(match.anyArgument, argument) &&
    any(match.anyVariable, variable) &&
    !list(match.noFlag).some(flag) && !list(match.noArgument).some(argument);
}

/** The general rule: a destructive verb where a subcommand stands. Names come after a harmless verb, so it ends the search. */
function hasDestructiveVerb(command: Command): boolean {
  const { program, subcommand, operands, doubtful, dashes } = command;
  const remote = program.traits?.includes("remote");
  if (remote && hasFlag(command, "--delete", "--remove", "--purge", "--prune", "--destroy")) return true;
  let depth = (program.depth ?? (remote ? 5 : 3)) - subcommand.length;
  for (const operand of operands.slice(0, dashes)) {
    const maybeValue = doubtful.has(operand);
    if (!maybeValue && depth-- <= 0) break;
    if (maybeValue && (!remote || depth <= 0)) continue;
    if (!/^[a-z][\w:-]{0,80}$/.test(operand.text)) {
      if (remote || maybeValue) continue;
      break;
    }
    for (const word of remote ? wordsOf(operand.text) : operand.text.split(":")) {
      if (isDestructive(word, remote ? "operational" : "certain")) return true;
      if (!maybeValue && (isHarmless(word) || (!remote && /^(run|test|build|search|logs?|task)$/.test(word)))) {
        return false;
      }
    }
  }
  return false;
}

function isRehearsal(command: Command): boolean {
  const dryRun = ["--dry-run", "--dryrun", "--preview-only", "--what-if", "-whatif"].flatMap((flag) =>
    command.flags.has(flag) ? [command.flags.get(flag)![0]?.text] : []
  );
  return hasFlag(command, "--help") || dryRun.some((value) => value !== "none" && value !== "false");
}

/** Applies the built-in rules and the user's own, which no `--dry-run` gets round. */
export function recordRules(command: Command): void {
  const { out } = command;
  const applies = (rule: CommandRule) => [rule.match].flat().some((match) => matches(match, command));
  for (const rule of out.policy.commands.filter(applies)) out.rule(rule);
  if (isRehearsal(command)) return;
  const found: BuiltInRule[] = rulesFor(command.name).filter(applies);
  for (const rule of found) rule.loses ? recordDiscard(rule, command) : out.rule(rule);
  const judgedByVerb = command.program.traits?.some((trait) => trait === "remote" || trait === "unknown");
  if (found.length === 0 && judgedByVerb && hasDestructiveVerb(command)) out.rule(ruleNamed("remote.destroy"));
}
