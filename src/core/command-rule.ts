import type { ReasonCode } from "./reasons.ts";
import type { Risk } from "./verdict.ts";

type OneOrMore = string | readonly string[];

/** Every field that is present must hold. Options match wherever they stand, in any spelling. */
export interface CommandMatch {
  program: OneOrMore;
  /** The first operands, such as "push" or "stash drop". */
  subcommand?: OneOrMore;
  /** "-f", "--force", or with a value, "--mode=wipe". */
  anyFlag?: OneOrMore;
  noFlag?: OneOrMore;
  /** Wildcard patterns that some argument must (not) match. */
  anyArgument?: OneOrMore;
  noArgument?: OneOrMore;
  /** A variable that the call sets: "NAME", or "NAME=value". */
  anyVariable?: OneOrMore;
}

/** The format of the built-in rules and of a user's `commands`. */
export interface CommandRule {
  id: string;
  /** Any one of several will do. */
  match: CommandMatch | readonly CommandMatch[];
  verdict: "AUTH" | "BLOCK";
  risk: Risk;
  reason: ReasonCode;
  explanation: string;
  safer?: string;
}
