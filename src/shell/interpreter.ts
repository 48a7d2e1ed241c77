import { DobermanError } from "../core/errors.ts";
import { wildcard } from "../core/glob.ts";
import type { Budget } from "./budget.ts";
import { BUILTINS } from "./builtins.ts";
import { expandText, expandWord } from "./expand.ts";
import { parse } from "./parse.ts";
import { absorb, type Scope, subshell } from "./scope.ts";
import {
  type AndOr,
  type Assignment,
  type Case,
  type CommandNode,
  forEachChild,
  type FunctionNode,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
  type Word,
} from "./syntax.ts";
import { EMPTY, isKnown, joined, literal, split, unknown, type Value } from "./value.ts";

const MAX_DEPTH = 200;
const MAX_ITERATIONS = 200;

/** What the shell runs on. It records effects and runs nothing. */
export interface Machine {
  /** A program's standard output. */
  run(argv: Value[], scope: Scope, stdin?: Value): Value;
  /** Text that is run as shell code. */
  evaluate(code: Value, scope: Scope, stdin?: Value): Value;
  read(path: Value, scope: Scope): Value;
  write(path: Value, content: Value, append: boolean, scope: Scope): void;
  /** Whether a `cd` there can be expected to work. */
  isFolder(path: string): boolean;
  /** True only if it is certain. */
  exists(path: Value, scope: Scope): boolean;
  /** A variable that the call has not set. */
  inherited(name: string): Value;
  unreadable(scope: Scope): void;
  forkBomb(): void;
}

/** Walks every branch of a script once, keeping track of what can be known. Each method gives the standard output. */
export class Interpreter {
  /** The names of the commands that the call itself spells out, outside any script on disk. */
  readonly typed: string[] = [];
  /** Each `>(...)` that waits for the current command's output. */
  readonly sinks: (ParsedScript | undefined)[] = [];
  private readonly deferred = new Map<unknown, () => Value>();
  private readonly running = new Set<FunctionNode>();
  private depth = 0;
  private forks = 0;

  constructor(readonly machine: Machine, readonly budget: Budget) {}

  /** Scripts on disk are read with half the budget, so that a long one never fails the call. */
  get tired(): boolean {
    return this.budget.halfSpent || this.depth > MAX_DEPTH / 2;
  }

  /** Runs a whole call, then its traps and the functions that it never called. */
  call(source: string, scope: Scope): Value {
    const output = [this.source(source, scope)];
    for (const run of this.deferred.values()) output.push(run());
    return joined(output);
  }

  source(text: string, scope: Scope, stdin?: Value): Value {
    this.budget.spend(text.length / 64);
    return this.script(parse(text), scope, stdin);
  }

  later(code: Value, scope: Scope): void {
    const { lenient } = scope;
    this.deferred.set(code, () => this.machine.evaluate(code, { ...scope, lenient }));
  }

  script(script: ParsedScript | undefined, scope: Scope, stdin?: Value): Value {
    if (!script || (script.errors?.length && !scope.windows)) this.machine.unreadable(scope);
    return script ? this.node(script, scope, stdin) : unknown();
  }

  command(argv: Value[], scope: Scope, stdin?: Value): Value {
    if (argv.length === 0) return EMPTY;
    return this.nested(scope, () => {
      this.budget.spend(argv.length / 4);
      const open = argv.findIndex((arg) => arg.choices);
      if (open >= 0) {
        return joined(argv[open].choices!.map((choice) => this.command(argv.with(open, choice), scope, stdin)));
      }
      const [{ text: name }, ...args] = argv;
      const defined = scope.functions[name];
      if (defined && !this.running.has(defined)) return this.invoke(defined, args, scope, stdin);
      if (defined && this.forks > 0) this.machine.forkBomb();
      if (Object.hasOwn(BUILTINS, name)) return BUILTINS[name](args, scope, this, stdin) ?? EMPTY;
      return this.machine.run(argv, scope, stdin);
    });
  }

  /** Visits what runs inside an expression. Bash also runs a `$(` that is only text to the parser. */
  arithmetic(expression: SyntaxNode, scope: Scope): void {
    const pending = [expression];
    for (let node; (node = pending.pop());) {
      if (node.type === "CommandExpansion" || node.type === "ArithmeticCommandExpansion") {
        this.script(node.script, subshell(scope));
      } else if ("value" in node && !(node as Word).parts && /\$\(|`/.test(String(node.value))) {
        this.machine.unreadable(scope);
      } else forEachChild(node, (child) => void pending.push(child));
    }
  }

  private nested(scope: Scope, run: () => Value): Value {
    if (scope.lenient && this.tired) return unknown();
    if (++this.depth > MAX_DEPTH) {
      throw new DobermanError(`The command nests deeper than the limit of ${MAX_DEPTH} levels.`);
    }
    this.budget.spend(0.5);
    const output = run();
    this.depth--;
    return output;
  }

  private node(node: SyntaxNode, scope: Scope, stdin?: Value): Value {
    return this.nested(scope, () => this.visit(node, scope, stdin));
  }

  private visit(node: SyntaxNode, scope: Scope, stdin?: Value): Value {
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return joined(node.commands.map((statement) => this.visit(statement, scope, stdin)));
      case "Statement":
        return node.background ? this.forked(node.command, scope, stdin) : this.node(node.command, scope, stdin);
      case "Pipeline":
        if (node.commands.length === 1) return this.node(node.commands[0], scope, stdin);
        return node.commands.reduce<Value | undefined>((input, stage) => this.forked(stage, scope, input), stdin) ??
          EMPTY;
      case "AndOr":
        return this.andOr(node, scope, stdin);
      case "Command":
        return this.simple(node, scope, stdin);
      default:
        return this.compound(node, scope, stdin);
    }
  }

  private compound(node: SyntaxNode, scope: Scope, stdin?: Value): Value {
    switch (node.type) {
      case "Redirected":
        return this.redirected(node.redirects, scope, stdin, (input) => this.node(node.command, scope, input));
      case "Subshell":
      case "Coproc":
        return this.visit(node.body, subshell(scope), stdin);
      case "BraceGroup":
        return this.visit(node.body, scope, stdin);
      case "If": {
        const arms = [node, ...node.elif].flatMap(({ clause, then }) => [clause, then]);
        const [only, ...more] = node.clause.commands;
        if (only && more.length === 0 && this.fileTest(only.command, scope) === false) arms.splice(1, 1);
        return joined([this.node(arms[0], scope, stdin), this.branches([...arms.slice(1), node.else], scope, stdin)]);
      }
      case "While": {
        // A `while read` loop goes round once for each line.
        const lines = stdin && isKnown(stdin) && !this.tired ? split(stdin, /\n/) : [];
        const inputs = lines.length > 0 && lines.length <= MAX_ITERATIONS ? lines : [stdin];
        return joined(
          inputs.flatMap((input) => [this.node(node.clause, scope, input), this.branches([node.body], scope, input)]),
        );
      }
      case "Case":
        return this.branches(this.reachable(node, scope), scope, stdin);
      case "For":
      case "Select": {
        const words = node.wordlist?.flatMap((word) => expandWord(word, this, scope)) ?? scope.variables["@"] ?? [];
        const few = words.length > 0 && words.length <= MAX_ITERATIONS && !this.tired;
        return joined((few ? words : [{ ...unknown(joined(words)), many: true }]).map((word) => {
          scope.variables[node.name.value] = [word];
          return this.node(node.body, scope, stdin);
        }));
      }
      case "ArithmeticFor":
        for (const part of [node.initialize, node.test, node.update]) if (part) this.arithmetic(part, scope);
        return this.branches([node.body], scope, stdin);
      case "ArithmeticCommand":
        this.arithmetic(node, scope);
        return EMPTY;
      case "Function":
        scope.functions[node.name.value] = node;
        // Some hosts keep the shell, and a later call could then use it unseen.
        if (!scope.lenient) this.deferred.set(node, () => this.invoke(node, [unknown()], { ...scope, lenient: true }));
        return EMPTY;
      case "Word":
        expandText(node, this, scope);
        return EMPTY;
      default:
        forEachChild(node, (child) => void this.node(child, scope));
        return EMPTY;
    }
  }

  private forked(node: SyntaxNode, scope: Scope, stdin?: Value): Value {
    this.forks++;
    const output = this.node(node, subshell(scope), stdin);
    this.forks--;
    return output;
  }

  private branches(arms: (SyntaxNode | undefined)[], scope: Scope, stdin?: Value): Value {
    const start = scope.cwd;
    const taken = arms.filter((arm) => arm !== undefined).map((arm) => {
      const branch = subshell(scope);
      return { branch, output: this.node(arm, branch, stdin) };
    });
    for (const { branch } of taken) absorb(scope, branch);
    const moved = taken.findLast(({ branch }) => branch.cwd !== start)?.branch.cwd;
    if (moved) Object.assign(scope, { cwd: moved, fallbackCwd: start });
    return joined(taken.map(({ output }) => output));
  }

  private andOr({ commands, operators }: AndOr, scope: Scope, stdin?: Value): Value {
    const before = scope.fallbackCwd;
    const output = [this.node(commands[0], scope, stdin)];
    const rest = subshell(scope);
    let ifCdFailed: string | undefined;
    operators.forEach((operator, n) => {
      // What follows `cd x &&` runs only if it worked, and `cd x ||` deals with the failure.
      if (rest.fallbackCwd !== before) [ifCdFailed, rest.fallbackCwd] = [ifCdFailed ?? rest.fallbackCwd, undefined];
      if (operator === "||") ifCdFailed = undefined;
      const next = commands[n + 1];
      if (n === 0 && this.fileTest(commands[0], scope) === (operator === "||")) return;
      output.push(operator === "&&" ? this.node(next, rest, stdin) : this.branches([next], rest, stdin));
    });
    absorb(scope, rest);
    scope.fallbackCwd ??= ifCdFailed;
    return joined(output);
  }

  /** The outcome of `[ -f FILE ]` or `[ ! -f FILE ]`, if the file is there: a guard against overwriting it. */
  private fileTest(node: SyntaxNode, scope: Scope): boolean | undefined {
    const words = node.type === "Command" ? [node.name, ...node.args].map((word) => word?.text).join(" ") : "";
    const [, negated, path] = /^(?:\[|test) (! )?-[ef] "?([\w./-]+)"?( \])?$/.exec(words) ?? [];
    return path && this.machine.exists(literal(path), scope) ? !negated : undefined;
  }

  /** A script that dispatches on its argument is judged by the arm that would run. */
  private reachable({ word, items }: Case, scope: Scope): SyntaxNode[] {
    const subject = expandText(word, this, scope);
    const patterns = items.map((item) => item.pattern.map((pattern) => expandText(pattern, this, scope).text));
    const decidable = scope.lenient && isKnown(subject) && !subject.glob && (scope.variables["@"]?.length ?? 0) <= 1 &&
      !patterns.flat().some((pattern) => /[[(\uffff]/.test(pattern)) &&
      items.every((item) => (item.terminator ?? ";;") === ";;");
    if (!decidable) return items.map((item) => item.body);
    const chosen = patterns.findIndex((any) => any.some((pattern) => wildcard(pattern, subject.text)));
    return chosen < 0 ? [] : [items[chosen].body];
  }

  private invoke(defined: FunctionNode, args: Value[], scope: Scope, stdin?: Value): Value {
    const [outer, forks] = [scope.variables["@"], this.forks];
    this.deferred.delete(defined);
    this.running.add(defined);
    [scope.variables["@"], this.forks] = [args, 0];
    const output = this.node(defined.body, scope, stdin);
    [scope.variables["@"], this.forks] = [outer, forks];
    this.running.delete(defined);
    return output;
  }

  private assigned({ name, value, append, index }: Assignment, scope: Scope): Value[] {
    const before = scope.variables[name] ?? [];
    if (index) this.arithmetic(index, scope);
    if (value.type === "ArrayValue") {
      return [...(append ? before : []), ...value.elements.flatMap((word) => expandWord(word, this, scope))];
    }
    const text = expandText(value, this, scope);
    return index ? [unknown(...before, text)] : [append ? joined([...before.slice(0, 1), text]) : text];
  }

  private simple(node: CommandNode, scope: Scope, stdin?: Value): Value {
    const sinks = this.sinks.length;
    const argv = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) => {
      if (word.type === "Word") return expandWord(word, this, scope);
      scope.variables[word.name] = this.assigned(word, scope);
      return [literal(word.name)];
    });
    if (!scope.lenient) this.typed.push(argv[0]?.text ?? "");
    const restore = node.prefix.filter((item) => item.type === "Assignment").map((assignment) => {
      const before = scope.variables[assignment.name];
      scope.variables[assignment.name] = this.assigned(assignment, scope);
      return () => before ? scope.variables[assignment.name] = before : delete scope.variables[assignment.name];
    });
    let written = EMPTY;
    // Alone, `< file` is what `$(<file)` prints.
    const run = (input?: Value) =>
      written = node.name ? this.command(argv, scope, input) : input !== stdin ? input! : EMPTY;
    const output = node.redirects.length > 0 ? this.redirected(node.redirects, scope, stdin, run) : run(stdin);
    if (argv.length > 0) restore.forEach((undo) => undo());
    return joined([output, ...this.sinks.splice(sinks).map((sink) => this.script(sink, subshell(scope), written))]);
  }

  private redirected(
    redirects: readonly Redirection[],
    scope: Scope,
    stdin: Value | undefined,
    run: (stdin?: Value) => Value,
  ): Value {
    const outputs: { path: Value; append: boolean; isStdout: boolean }[] = [];
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        const { text, parts } = redirect.body;
        stdin = parts ? expandText({ parts, text: "" } as Word, this, scope) : literal(text);
      } else if (redirect.type === "HereString") {
        stdin = redirect.target && joined([expandText(redirect.target, this, scope), literal("\n")]);
      } else {
        const { operator, descriptor, target } = redirect;
        for (const path of target ? expandWord(target, this, scope) : []) {
          if (operator.endsWith("&") && /^(\d+-?|-)$/.test(path.text)) continue;
          if (operator[0] === "<") stdin = this.machine.read(path, scope);
          const isStdout = descriptor?.type !== "FileDescriptor" || descriptor.value === 1;
          if (operator.includes(">")) outputs.push({ path, append: operator.endsWith(">>"), isStdout });
        }
      }
    }
    const output = run(stdin);
    for (const { path, append, isStdout } of outputs) {
      this.machine.write(path, isStdout ? output : unknown(), append, scope);
    }
    return outputs.some(({ path, isStdout }) => isStdout && !/^\/dev\/(std|tty)/.test(path.text)) ? EMPTY : output;
  }
}
