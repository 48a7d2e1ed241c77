import { basename } from "../../core/posix.ts";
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

/** Names that are no ordinary word, so that among another program's arguments they can only mean themselves. */
const TELLING_NAME =
  /^(rm|git|find|dd|sudo|sh|bash|zsh|curl|doberman|rsync|xargs|npm|pnpm|npx|python3?|docker|prisma|rails)$/;

/** A program that we do not know may be a wrapper around one that we do. */
export const readUnknown: Reader = ({ args, scope, stdin, shell, out }) => {
  for (const arg of args) {
    if (/^\S*(\.doberman\/\S*\.db|\.config\/doberman\b)\S*$/.test(arg.text)) out.write(arg, scope);
  }
  const dashes = args.findIndex(({ text }) => text === "--");
  const start = args.slice(0, -1).findIndex(({ text }, n) => {
    const [name, afterDashes] = [basename(text), dashes >= 0 && n === dashes + 1];
    const traits = programNamed(name)?.traits ?? [];
    const telling = TELLING_NAME.test(name) || traits.includes("remote") || traits.includes("reads-queries");
    return afterDashes ? /^[\w./-]+$/.test(text) : n < 4 && telling && !/\s/.test(text);
  });
  if (start >= 0) shell.command(args.slice(start), subshell(scope), stdin);
  return unknown(stdin);
};
