import { unescaped } from "../../shell/printers.ts";

export interface Token {
  kind: "name" | "string" | "mark";
  text: string;
  /** A string with code inside: a template, an f-string, or double quotes in Ruby and Perl. */
  interpolates?: boolean;
  /** Backticks, where they run a shell command. */
  runs?: boolean;
}

const LONG_STRING = `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?|\x60(?:[^\x60\\]|\\[^])*\x60?`;
const REGEX = String.raw`(?<=[(,=:~!&|{};\n] {0,8}|^)/(?![/*\s])(?:[^/\\\n]|\\.){1,200}/`;
const SUBSTITUTION = String.raw`\bs/(?:(?:[^/\\\n]|\\.){0,2000}/){2}(?![a-z]*e)`;
const REST = String.raw`[$@]?[A-Za-z_][\w$]*|\d[\w.]*|[=!<>]=+|=>|\|\||::|->|\?\.|\S|\n`;

const LEXERS: Record<string, string> = {
  python: `(#.*)|([rbfu]{0,2})(${LONG_STRING}|${STRING})|${REST}`,
  javascript: String.raw`(//.*|/\*[^]*?(?:\*/|$)|${REGEX})|()(${STRING})|${REST}`,
  other: `(#(?!\\{).*|${SUBSTITUTION}|${REGEX})|()(${STRING})|${REST}`,
};

/** Splits code into names, strings and marks. Comments are dropped, and a regular expression is just a name. */
export function tokenize(code: string, language: string): Token[] {
  const tokens: Token[] = [];
  for (const [text, skipped, prefix, quoted] of code.matchAll(new RegExp(LEXERS[language] ?? LEXERS.other, "g"))) {
    if (skipped && /^\/[^/*]/.test(skipped)) tokens.push({ kind: "name", text: "RegExp" });
    if (skipped) continue;
    if (!quoted) {
      tokens.push({ kind: /^[$@]?\w/.test(text) ? "name" : "mark", text });
      continue;
    }
    const quote = /^("""|''')/.exec(quoted)?.[0] ?? quoted[0];
    const body = quoted.slice(quote.length, quoted.endsWith(quote) ? -quote.length : undefined);
    const scripting = language !== "python" && language !== "javascript";
    tokens.push({
      kind: "string",
      text: prefix.includes("r") ? body : unescaped(body),
      interpolates: prefix.includes("f") || quote === "`" || (scripting && language !== "awk" && quote === '"'),
      runs: quote === "`" && scripting,
    });
  }
  return tokens;
}
