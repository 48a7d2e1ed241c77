import type { ParsedScript } from "./syntax.ts";

const MAX_LENGTH = 2000;
const WORD = String.raw`(?:[\w./:,@%+=^~-]|'[^']*'|"(?:[^"$\x60\\]|\\[^$\x60"\\\n])*")+`;
const TOKEN = new RegExp(String.raw` *(?:(&&|\|\|?|;)|(?:(\d*)(>&|>>?|<) *)?(${WORD}))`, "gy");
const NOT_A_PROGRAM =
  /=|^(if|then|else|elif|fi|for|select|while|until|do|done|case|esac|in|function|time|coproc|export|declare|typeset|local|readonly|alias)$/;

/**
 * Most commands are only literal words, redirections and `&&`, `||`, `|` or `;`. This gives unbash's tree for those
 * without the cost of loading unbash, and undefined for anything else. A test holds the two equal.
 */
export function parsePlain(text: string): ParsedScript | undefined {
  const tokens = text.length <= MAX_LENGTH ? [...text.matchAll(TOKEN)] : [];
  if (tokens.reduce((length, [token]) => length + token.length, 0) !== text.trimEnd().length) return undefined;
  const statements: object[] = [];
  let [pipelines, operators, stages, words, redirects]: unknown[][] = [[], [], [], [], []];
  for (const [, operator, descriptor, redirect, spelled] of [...tokens, ["", ";"]]) {
    if (!operator) {
      const word = { type: "Word", text: spelled, value: spelled.replace(/'([^']*)'|"([^"]*)"/g, "$1$2") };
      if (words.length === 0 && (redirect || NOT_A_PROGRAM.test(spelled))) return undefined;
      const from = descriptor ? { type: "FileDescriptor", value: Number(descriptor) } : undefined;
      if (redirect) redirects.push({ type: "Redirect", operator: redirect, descriptor: from, target: word });
      else words.push(word);
      continue;
    }
    if (words.length === 0) return undefined;
    stages.push({ type: "Command", name: words[0], args: words.slice(1), prefix: [], redirects });
    [words, redirects] = [[], []];
    if (operator === "|") continue;
    pipelines.push(stages.length > 1 ? { type: "Pipeline", commands: stages } : stages[0]);
    stages = [];
    if (operator !== ";") operators.push(operator);
    else {
      statements.push({
        type: "Statement",
        command: operators.length ? { type: "AndOr", commands: pipelines, operators } : pipelines[0],
      });
      [pipelines, operators] = [[], []];
    }
  }
  return { type: "Script", commands: statements } as unknown as ParsedScript;
}
