/** Joins statements into the groups that `loader.js` compiles and runs, each when one of its names is first used. */
import type { Binding, Part, Statement } from "./link.ts";
import type { Program } from "./program.ts";

export interface Plan {
  /** Statements with the same key make one group. */
  keyOf(statement: Statement): unknown;
  /** The expression that stands for a function declaration's `code`. */
  wrap(statement: Statement, code: string): string;
  /** Code to run first in a group. */
  prologue?(key: unknown): string;
}

/** The other groups are evaluated inside the first, so they see its names. Their own they share through `$$group`. */
export function pack(statements: readonly Statement[], { keyOf, wrap, prologue }: Plan): Program {
  const keys = [...new Set([statements.at(-1)!, ...statements].map(keyOf))];
  const numbers = new Map(statements.map((statement) => [statement, keys.indexOf(keyOf(statement))]));
  const exported = keys.map((): Binding[] => []);
  const longTexts: string[] = [];

  function render(part: Part, group: number): string {
    if (typeof part === "string") return part;
    if ("longText" in part) return ` $$read(${keys.length + longTexts.push(part.longText) - 1})`;
    const home = numbers.get(part.declaredBy!)!;
    // A variable that changes lives in an array, which groups can share.
    const content = part.reassigned ? "[0]" : "";
    if (home === group || home === 0) return part.name + content;
    if (!exported[home].includes(part)) exported[home].push(part);
    return `($$group(${home})[${exported[home].indexOf(part)}]${content})`;
  }

  function write(statement: Statement): string {
    const { kind, declares, parts } = statement;
    const code = parts.map((part) => render(part, numbers.get(statement)!)).join("");
    if (kind === "effect") return code;
    if (kind === "function") return `var ${declares[0].name}=${wrap(statement, code)}`;
    if (!declares.some(({ reassigned }) => reassigned)) return `var ${code}`;
    return `var ${declares.map(({ name, reassigned }) => reassigned ? `${name}=[]` : name)};(${code})`;
  }

  const bodies = keys.map((key) => [prologue?.(key) ?? ""]);
  const hoisted = statements.toSorted((a, b) => Number(b.kind === "function") - Number(a.kind === "function"));
  for (const statement of hoisted) bodies[numbers.get(statement)!].push(write(statement));
  const groups = bodies.map((body, group) =>
    group === 0
      ? `"use strict";$$scope(text=>eval(text));${body.join(";")}`
      : `(function(){${body.join(";")};return[${exported[group].map(({ name }) => name)}]})()`
  );
  return [...groups, ...longTexts];
}
