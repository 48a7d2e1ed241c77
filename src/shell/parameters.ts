import { wildcard } from "../core/glob.ts";
import type { Scope } from "./scope.ts";
import type { ParameterExpansionPart, Word } from "./syntax.ts";
import { isKnown, literal, unknown, type Value, withText } from "./value.ts";

const MAX_TRIMMED = 1024;

/** Stand-ins for values that differ on each run but never matter. `$!` is one of the call's own jobs. */
const SPECIAL: Record<string, string> = { "!": "%1", "$": "1000", RANDOM: "1000", BASHPID: "1000", IFS: " " };

/** Undefined if the call has not set it. */
export function variable(name: string, scope: Scope): readonly Value[] | undefined {
  if (/^[1-9]/.test(name)) {
    const all = scope.variables["@"] ?? [];
    const given = all[Number(name) - 1] ?? (all.at(-1)?.many ? all.at(-1) : undefined);
    return given && [given];
  }
  if (name === "PWD") return [literal(scope.cwd)];
  const set = scope.variables[name === "*" ? "@" : name === "BASH_SOURCE" ? "0" : name];
  return set ?? (Object.hasOwn(SPECIAL, name) ? [literal(SPECIAL[name])] : undefined);
}

function trimmed(text: string, operator: string, pattern: string): string {
  const cuts = Array.from({ length: text.length + 1 }, (_, n) => n);
  if (operator === "##" || operator === "%") cuts.reverse();
  const fromStart = operator[0] === "#";
  const cut = cuts.find((at) => wildcard(pattern, fromStart ? text.slice(0, at) : text.slice(at)));
  return cut === undefined ? text : fromStart ? text.slice(cut) : text.slice(0, cut);
}

/** Applies the operator of a `${name...}` to one value, other than a default. */
export function transformed(value: Value, part: ParameterExpansionPart, expand: (word: Word) => Value): Value {
  const { operation } = part;
  if (!operation) return value;
  const plain = isKnown(value) && value.text.length <= MAX_TRIMMED;
  switch (operation.type) {
    case "Remove": {
      const pattern = expand(operation.operand);
      if (!plain || !isKnown(pattern) || pattern.text.length > 64) return unknown(value);
      return withText(value, trimmed(value.text, operation.operator, pattern.text));
    }
    case "Replace": {
      const [pattern, replacement] = [expand(operation.pattern), expand(operation.replacement)];
      const method = { "/": "replace", "//": "replaceAll" }[operation.operator as string] as "replace" | undefined;
      if (!plain || !method || !/^[^*?[\uffff]+$/.test(pattern.text)) return unknown(value, replacement);
      return withText(value, value.text[method](pattern.text, () => replacement.text.slice(0, MAX_TRIMMED)));
    }
    case "Slice": {
      const [from, length] = [operation.offset, operation.length].map((word) => word && Number(expand(word).text));
      const usable = plain && !value.glob && from! >= 0 && (length ?? 0) >= 0;
      return usable ? withText(value, value.text.slice(from).slice(0, length)) : unknown(value);
    }
    case "CaseModification":
      if (operation.operand) expand(operation.operand);
      return operation.operator === ",," ? withText(value, value.text.toLowerCase()) : unknown(value);
    default:
      return unknown(value);
  }
}
