import { joined, literal, unknown, type Value } from "../../shell/value.ts";
import { type Token, tokenize } from "./tokens.ts";

const MAX_DEPTH = 100;
const MAX_CHOICES = 20;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const INTERPOLATION: Record<string, RegExp> = {
  python: /\{([^{}]*)\}/,
  javascript: /\$\{([^{}]*)\}/,
  ruby: /#\{([^{}]*)\}/,
  other: /(\$ENV\{\w+\}|\$\w+)/,
};

/** A value in another language. */
export interface Term extends Value {
  /** The dotted name that it was reached by, such as "os.path.join". */
  name?: string;
  /** The members of a list or an object. */
  items?: Term[];
  /** The keyword or key that it was given under. */
  key?: string;
}

export interface Semantics {
  call(name: string, args: Term[], receiver?: Term): Term;
  /** The meaning of a name such as `process.env.HOME`, if it has one. */
  named(name: string): Term | undefined;
  spend(): void;
}

/**
 * Reads the calls and the string building in Python, JavaScript, Ruby, Perl, PHP and awk, which look enough alike for
 * one reader. It follows no control flow: every call is taken to run.
 */
export class Expressions {
  private at = 0;
  private readonly tokens: Token[];

  constructor(
    code: string,
    private readonly language: string,
    private readonly semantics: Semantics,
    private readonly variables = new Map<string, Term>(),
    private depth = 0,
  ) {
    this.tokens = tokenize(code, language);
  }

  /** Reads up to `closer`, or to the end. */
  list(closer?: string): Term[] {
    const terms: Term[] = [];
    this.depth++;
    while (this.at < this.tokens.length && !(closer && this.accept(closer))) {
      const start = this.at;
      const term = this.expression();
      if (term) terms.push(term);
      if (this.at === start) this.at++;
    }
    this.depth--;
    return terms;
  }

  private mark(offset = 0): string | undefined {
    const token = this.tokens[this.at + offset];
    return token?.kind === "mark" ? token.text : undefined;
  }

  private accept(...marks: string[]): boolean {
    return marks.includes(this.mark()!) && ++this.at > 0;
  }

  private expression(): Term | undefined {
    let result: Term | undefined;
    let operator: string | undefined;
    while (this.at < this.tokens.length && !/^[,;\n)\]}]$/.test(this.mark() ?? "")) {
      const { kind, text } = this.tokens[this.at];
      if (
        kind !== "mark" && /^(=|:|=>)$/.test(this.mark(1) ?? "") && this.depth < MAX_DEPTH &&
        (kind === "name" || this.mark(1) !== "=")
      ) {
        const assigns = this.mark(1) === "=";
        this.at += 2;
        this.depth++;
        const term = this.expression() ?? unknown();
        this.depth--;
        if (assigns) this.variables.set(text, term);
        return { ...term, key: text };
      }
      if (kind === "mark" && !CLOSERS[text]) {
        operator = text;
        this.at++;
        continue;
      }
      if (text === "as" && result && this.tokens[this.at + 1]) this.variables.set(this.tokens[++this.at].text, result);
      const loops = this.tokens.slice(Math.max(0, this.at - 3), this.at).some(({ text }) => text === "for");
      if (
        loops && kind === "name" && /^(in|of)$/.test(this.tokens[this.at + 1]?.text) && this.at + 2 < this.tokens.length
      ) {
        this.at += 2;
        const all = this.chain();
        this.variables.set(text, all.glob ? all : { ...unknown(all), choices: all.items?.slice(0, MAX_CHOICES) });
        continue;
      }
      if (kind === "name" && /^(with|await|return|if|not)$/.test(text) && this.mark(1) === "(") this.at++;
      result = this.combined(result, operator, this.chain());
      operator = undefined;
    }
    return result;
  }

  private combined(left: Term | undefined, operator: string | undefined, right: Term): Term {
    if (this.language === "awk" && operator === "|" && left) {
      const command = right.name === "getline" ? left : right;
      return this.semantics.call("system", [command]);
    }
    // A comparison with a string is taken for a redirection too, which at worst names a file in the repo.
    if (this.language === "awk" && !right.name && (operator === ">" || (operator === "<" && left))) {
      return this.semantics.call("open", [right, literal(operator === "<" ? "r" : "w")]);
    }
    if (!left || !operator) return this.language === "awk" && left && !left.name ? joined([left, right]) : right;
    if (operator === "/") return { ...joined([left, right], "/"), name: "Path" };
    if (left.items && right.items) {
      return { ...unknown(left, right), items: [...left.items, ...right.items].slice(0, 1000) };
    }
    return operator === "+" || operator === "." ? joined([left, right]) : unknown(left, right);
  }

  private group(): Term[] {
    const closer = CLOSERS[this.tokens[this.at++].text];
    return this.depth < MAX_DEPTH ? this.list(closer) : [];
  }

  private primary(): Term {
    this.semantics.spend();
    const token = this.tokens[this.at];
    if (token.kind === "mark") {
      const items = this.group();
      return token.text === "(" && items.length === 1 ? items[0] : { ...unknown(joined(items)), items };
    }
    this.at++;
    if (token.kind === "name") return this.variables.get(token.text) ?? this.reached(token.text);
    const pieces = token.interpolates
      ? token.text.split(INTERPOLATION[this.language] ?? INTERPOLATION.other)
      : [token.text];
    const text = joined(
      pieces.map((piece, n) =>
        n % 2 === 0
          ? literal(piece)
          : new Expressions(piece, this.language, this.semantics, this.variables, this.depth).list()[0] ?? unknown()
      ),
    );
    return token.runs ? this.semantics.call("system", [text]) : text;
  }

  private reached(name: string, from?: Term): Term {
    return { ...this.semantics.named(name) ?? unknown(from), name: name.slice(-200) };
  }

  /** A term with the members, indexes and calls that follow it. */
  private chain(): Term {
    let term = this.primary();
    let receiver: Term | undefined;
    const bareCalls = this.language !== "python" && this.language !== "javascript";
    for (;;) {
      const next = this.tokens[this.at];
      const member = this.tokens[this.at + 1];
      const concatenates = (this.language === "perl" || this.language === "php") && next?.text === ".";
      if (/^(\.|::|->|\?\.)$/.test(this.mark() ?? "") && member?.kind === "name" && !concatenates) {
        this.at += 2;
        receiver = term;
        term = this.reached(`${term.name ?? ""}.${member.text}`, term);
      } else if (this.mark() === "[" || (this.mark() === "{" && term.name === "$ENV")) {
        const [index] = this.group();
        term = term.name && index ? this.reached(`${term.name}.${index.name ?? index.text}`, term) : unknown(term);
      } else if (this.mark() === "(") {
        term = this.semantics.call(term.name ?? "", this.group(), receiver);
        receiver = undefined;
      } else if (
        bareCalls && term.name && (next?.kind === "string" || next?.text === "glob") &&
        !/^(print|printf)$/.test(term.name) && this.depth < MAX_DEPTH
      ) {
        this.depth++;
        const args = [this.expression()!];
        while (this.accept(",") && args.length < 100) args.push(this.expression() ?? unknown());
        this.depth--;
        return this.semantics.call(term.name, args, receiver);
      } else return term;
    }
  }
}
