import { basename } from "node:path/posix";
import { programNamed, ruleNamed } from "../../policy/programs.ts";
import { subshell } from "../../shell/scope.ts";
import { unknown } from "../../shell/value.ts";
import { commandWords, hasFlag } from "../arguments.ts";
import type { Reader } from "../command.ts";

/** Listing what only looks means that a new command is refused until someone decides otherwise. */
const ONLY_LOOKS = new RegExp(
  "^((help|version|check|demo|log|status|doctor|scan|reasons|replay|completions|policy-history|policy-versions|policy-test|tune)( |$)" +
    "|(mode|enforcement|prefs|message-tone|egress-velocity|role|memory|approvals( status| ttl)?|(trust|tools) list|2fa methods)$)",
);

export const readDoberman: Reader = (command) => {
  const words = commandWords(command).join(" ");
  const asksForHelp = command.args.length <= 3 && /^(-h|--help|-V|--version)$/.test(command.args.at(-1)?.text ?? "") &&
    command.dashes === undefined;
  // With no arguments and a payload on its input, it acts as a hook.
  const looks = asksForHelp ||
    (words === "" ? !command.stdin : ONLY_LOOKS.test(words) && !hasFlag(command, "--accept"));
  if (!looks) command.out.rule(ruleNamed("controls.doberman"));
  return unknown();
};

const WORTH_UNWRAPPING = /^(rm|git|find|dd|sudo|sh|bash|zsh|curl|doberman|psql|mysql|redis-cli|rsync|xargs|shred)$/;

/** A program that we do not know may be a wrapper around one that we do. */
export const readUnknown: Reader = ({ args, scope, stdin, shell, out }) => {
  for (const arg of args) {
    if (/(^|\/)\.?doberman\/[^\s]*$/.test(arg.text) && /\.doberman|\.config/.test(arg.text)) out.write(arg, scope);
  }
  const dashes = args.findIndex((arg) => arg.text === "--");
  const start = args.slice(0, -1).findIndex(({ text }, n) => {
    const name = basename(text);
    return (n < 4 || n === dashes + 1) && !/\s/.test(text) &&
      (WORTH_UNWRAPPING.test(name) || programNamed(name)?.traits?.includes("remote"));
  });
  if (start >= 0) shell.command(args.slice(start), subshell(scope), stdin);
  return unknown(stdin);
};
