import { braceAlternatives } from "./braces.ts";
import type { Interpreter } from "./interpreter.ts";
import { transformed, variable } from "./parameters.ts";
import { parse } from "./parse.ts";
import { type Scope, subshell } from "./scope.ts";
import type { CommandNode, ParameterExpansionPart, Word, WordPart } from "./syntax.ts";
import { EMPTY, isKnown, joined, literal, UNKNOWN, unknown, type Value, withText } from "./value.ts";

/** Ends one field and starts the next. */
const BREAK = Symbol();
type Piece = Value | typeof BREAK;

function lookUp(name: string, shell: Interpreter, scope: Scope): readonly Value[] {
  return variable(name, scope) ?? [shell.machine.inherited(name)];
}

/** The element that was given as `[key]=value`. */
function keyed(all: readonly Value[], key: string): Value | undefined {
  const element = all.find(({ text }) => text.startsWith(`[${key}]=`));
  return element && { ...withText(element, element.text.slice(key.length + 3)), glob: false };
}

function parameter(part: ParameterExpansionPart, shell: Interpreter, scope: Scope): readonly Value[] {
  const expand = (word: Word) => expandText(word, shell, scope);
  const { operation, prefix, parameter: name } = part;
  if (part.index) shell.arithmetic(part.index, scope);
  if (operation?.type === "Unknown" || (operation?.type === "Transform" && operation.operand.text === "P")) {
    shell.machine.unreadable(scope);
  }
  const all = lookUp(name, shell, scope);
  const index = part.index?.value ?? (name === "@" || name === "*" ? "@" : "0");
  const values = index === "@" || index === "*" ? all : [keyed(all, index) ?? all[Number(index)] ?? unknown(...all)];
  if (prefix) {
    return prefix === "!" && isKnown(joined(values)) ? lookUp(joined(values).text, shell, scope) : [unknown()];
  }
  if (operation?.type !== "Default") return values.map((value) => transformed(value, part, expand));

  const fallback = expand(operation.operand);
  if (operation.operator.endsWith("+")) return [fallback];
  // A variable that we know nothing of is taken to be unset: its default is all there is to judge.
  const { text, origins } = joined(values);
  const unset = text === "" || (text === UNKNOWN && !variable(name, scope));
  if (!unset) return values;
  // The shell stops here rather than go on with nothing.
  if (operation.operator.endsWith("?")) return [unknown(...values)];
  if (operation.operator.endsWith("=")) scope.variables[name] = [fallback];
  return [joined([fallback, { text: "", origins }])];
}

function piecesOf(part: WordPart, quoted: boolean, shell: Interpreter, scope: Scope): Piece[] {
  const fields = (values: readonly Value[]): Piece[] =>
    values.flatMap((value, n): Piece[] => {
      shell.budget.spend(value.text.length / 256);
      const words = quoted
        ? [value]
        : value.text.split(/\s+/).map((text) =>
          text === value.text && !/[*?]/.test(text)
            ? value
            : { ...withText(value, text), glob: value.glob || /[*?]/.test(text) }
        );
      return words.flatMap((
        word,
        m,
      ) => [...(n + m > 0 ? [BREAK] as const : []), ...(quoted || word.text ? [word] : [])]);
    });
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [literal(part.value)];
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.length ? part.parts.flatMap((inner) => piecesOf(inner, true, shell, scope)) : [EMPTY];
    case "Glob":
    case "ExtendedGlob":
      part.parts?.forEach((inner) => piecesOf(inner, true, shell, scope));
      return [{ text: part.text, origins: [], glob: true }];
    case "BraceExpansion":
      return part.parts?.flatMap((inner) => piecesOf(inner, true, shell, scope)) ?? [literal(part.text)];
    case "SimpleExpansion": {
      const values = lookUp(part.text.slice(1), shell, scope);
      return fields(/^\$[@*]$/.test(part.text) ? values : values.slice(0, 1));
    }
    case "ParameterExpansion":
      return fields(parameter(part, shell, scope));
    case "CommandExpansion": {
      const output = shell.script(part.script, subshell(scope));
      return fields([{ ...output, text: output.text.trimEnd(), many: output.many || (!quoted && !isKnown(output)) }]);
    }
    case "ArithmeticExpansion":
      shell.arithmetic(part, scope);
      return [unknown()];
    case "ProcessSubstitution":
      if (part.operator === ">") shell.sinks.push(part.script);
      return [{
        ...literal("/dev/fd/63"),
        piped: part.operator === "<" ? shell.script(part.script, subshell(scope)) : EMPTY,
      }];
  }
}

function piecesOfWord(word: Word, quoted: boolean, shell: Interpreter, scope: Scope): Piece[] {
  const pieces = word.parts?.flatMap((part) => piecesOf(part, quoted, shell, scope)) ?? [literal(word.value)];
  const tilde = /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(word.text);
  if (!tilde) return pieces;
  const [whole, name = "", user] = tilde;
  const own = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[user];
  const home = own ? lookUp(own, shell, scope) : [literal(user === "root" ? "/root" : `/home/${user}`)];
  return [literal(name), ...home, literal((pieces[0] as Value).text.slice(whole.length)), ...pieces.slice(1)];
}

/** The fields that a word becomes as a command's argument. */
export function expandWord(word: Word, shell: Interpreter, scope: Scope): Value[] {
  return word.parts || word.text.includes("~") ? fieldsOf(word, shell, scope) : [literal(word.value)];
}

function fieldsOf(word: Word, shell: Interpreter, scope: Scope): Value[] {
  const brace = word.parts?.find((part) => part.type === "BraceExpansion");
  if (brace) {
    const [before, after] = [word.text.slice(0, brace.pos - word.pos), word.text.slice(brace.end - word.pos)];
    const alternatives = braceAlternatives(brace.text);
    if (alternatives[0] !== UNKNOWN) {
      return alternatives.flatMap((alternative) => {
        shell.budget.spend(4 + word.text.length / 16);
        const { args } = parse(`: ${before}${alternative}${after}`).commands[0].command as CommandNode;
        return args?.flatMap((arg) => expandWord(arg as Word, shell, scope)) ?? [unknown()];
      });
    }
  }
  const fields: Value[][] = [[]];
  for (const piece of piecesOfWord(word, false, shell, scope)) {
    if (piece === BREAK) fields.push([]);
    else fields.at(-1)!.push(piece);
  }
  return fields.filter((field) => field.length > 0).map((field) => joined(field));
}

/** A word where nothing is split: an assignment, a here-string, a heredoc. */
export function expandText(word: Word, shell: Interpreter, scope: Scope): Value {
  return joined(piecesOfWord(word, true, shell, scope).map((piece) => piece === BREAK ? literal(" ") : piece));
}
