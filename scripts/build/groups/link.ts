/**
 * Takes the bundle's pieces apart into top-level statements, and ties each name to the statement that declares it.
 * A statement then runs when its name is first used, so a top-level value must not depend on anything that changes.
 */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "acorn";
import { analyze } from "eslint-scope";
import type * as ES from "estree";

/** A top-level variable, under a name that no other piece has. */
export interface Binding {
  name: string;
  reassigned: boolean;
  declaredBy?: Statement;
}

export type Part = string | Binding | { longText: string };

export interface Statement {
  id: number;
  piece: string;
  /** Statements of one unit must run together. */
  unit: number;
  /** A function's parts leave out its name, and a variable's are `pattern = value`. */
  kind: "function" | "variable" | "effect";
  declares: Binding[];
  parts: Part[];
}

interface Piece {
  exports: Map<string, Part[]>;
  /** The `node:` modules that it imports, through other pieces too. */
  builtins: string[];
}

type Edit = { range: [start: number, end: number]; parts: () => Part[] };

const LONG_TEXT = 1500;

const isBinding = (part: Part): part is Binding => typeof part === "object" && "name" in part;
const nameOf = (node: ES.Identifier | ES.Literal) => node.type === "Identifier" ? node.name : String(node.value);

/** Empty unless the node is a fixed string. */
function textOf(node: ES.Node): string {
  if (node.type === "TemplateLiteral") return node.expressions.length === 0 && node.quasis[0].value.cooked || "";
  return node.type === "Literal" && typeof node.value === "string" ? node.value : "";
}

function nodesIn(value: unknown): ES.Node[] {
  if (!value || typeof value !== "object") return [];
  return [..."type" in value ? [value as ES.Node] : [], ...Object.values(value).flatMap(nodesIn)];
}

/** Each comes after those that its module imports, and the one that starts the program comes last. */
export function link(entry: string): Statement[] {
  const pieces = new Map<string, Piece>();
  const unfinished: (() => void)[] = [];
  const statements: Statement[] = [];
  let bindings = 0;

  function read(name: string): Piece {
    if (pieces.has(name)) return pieces.get(name)!;
    const piece: Piece = { exports: new Map(), builtins: [] };
    pieces.set(name, piece);
    const code = readFileSync(name, "utf8");
    const program = parse(code, { ecmaVersion: "latest", sourceType: "module", ranges: true }) as unknown as ES.Program;
    const nodes = nodesIn(program);
    const scopes = analyze(program, { ecmaVersion: 2024, sourceType: "module" });
    const variables = scopes.acquire(program, true)!.variables;
    const meanings = new Map<string, Part[]>();

    for (const { source: { value }, specifiers } of program.body.filter((node) => node.type === "ImportDeclaration")) {
      const from = String(value);
      const imported = from.startsWith("node:") ? undefined : read(join(dirname(name), from));
      piece.builtins.push(...imported?.builtins ?? [from]);
      for (const specifier of specifiers) {
        if (specifier.type === "ImportNamespaceSpecifier") throw new Error(`Import from ${from} by name.`);
        const key = specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : "default";
        meanings.set(specifier.local.name, imported?.exports.get(key) ?? [`$$builtins["${from}"].${key}`]);
      }
    }
    for (const { name, references } of variables.filter(({ name }) => !meanings.has(name))) {
      const reassigned = references.some((reference) => reference.isWrite() && !reference.init);
      meanings.set(name, [{ name: `$$${(bindings++).toString(36)}`, reassigned }]);
    }

    const shorthands = new Set(nodes.map((node) => node.type === "Property" && node.shorthand && node.range![0]));
    const edits: Edit[] = variables.flatMap(({ name, identifiers, references }) =>
      [...new Set([...identifiers, ...references.map(({ identifier }) => identifier)])].map(({ range }) => ({
        range: range!,
        parts: () => [shorthands.has(range![0]) ? `${name}: ` : "", ...meanings.get(name)!],
      }))
    );
    const tagged = new Set(nodes.map((node) => node.type === "TaggedTemplateExpression" && node.quasi));
    for (const node of nodes) {
      const text = tagged.has(node as ES.TemplateLiteral) ? "" : textOf(node);
      if (text.length > LONG_TEXT) edits.push({ range: node.range!, parts: () => [{ longText: text }] });
      if (node.type !== "ImportExpression") continue;
      edits.push({ range: node.range!, parts: () => dynamicImport(textOf(node.source), name) });
    }
    edits.sort((a, b) => a.range[0] - b.range[0]);

    function partsOf(from: number, to: number): Part[] {
      const parts: Part[] = [];
      for (const edit of edits.filter(({ range: [start, end] }) => start >= from && end <= to)) {
        parts.push(code.slice(from, edit.range[0]), ...edit.parts());
        from = edit.range[1];
      }
      return [...parts, code.slice(from, to)];
    }

    function add(kind: Statement["kind"], node: ES.Node, parts = () => partsOf(...node.range!)): void {
      const own = kind === "effect" ? [] : scopes.getDeclaredVariables(node).filter((each) => variables.includes(each));
      const declares = own.map(({ name }) => meanings.get(name)![0] as Binding);
      const id = statements.length;
      const statement: Statement = { id, piece: name, unit: id, kind, declares, parts: [] };
      for (const binding of declares) binding.declaredBy = statement;
      statements.push(statement);
      // A dynamic import may name a piece that imports this one.
      unfinished.push(() => statement.parts = parts());
    }

    for (const node of program.body) {
      if (node.type === "ExportNamedDeclaration") {
        for (const { local, exported } of node.specifiers) {
          piece.exports.set(nameOf(exported), meanings.get(nameOf(local))!);
        }
      } else if (node.type === "ExportDefaultDeclaration") {
        piece.exports.set("default", partsOf(...node.declaration.range!));
      } else if (node.type === "VariableDeclaration") node.declarations.forEach((each) => add("variable", each));
      else if (node.type === "FunctionDeclaration") {
        const [[start, end], [nameStart, nameEnd]] = [node.range!, node.id.range!];
        add("function", node, () => [code.slice(start, nameStart), ...partsOf(nameEnd, end)]);
      } else if (node.type !== "ImportDeclaration") add("effect", node);
    }
    return piece;
  }

  function dynamicImport(name: string, importer: string): Part[] {
    if (name.startsWith("node:")) return [`$$import(["${name}"]).then(([module]) => module)`];
    const { exports, builtins } = read(join(dirname(importer), name));
    const members = [...exports].flatMap(([key, parts]) => [`${key}: `, ...parts, ","]);
    return [`$$import(${JSON.stringify([...new Set(builtins)])}).then(() => ({`, ...members, "}))"];
  }

  const [builtin] = read(entry).builtins;
  if (builtin) throw new Error(`Every hook would load ${builtin}. Use import() for the module that needs it.`);
  const start = statements.at(-1)!;
  for (const finish of unfinished) finish();
  const others = statements.filter((statement) => statement !== start);
  const effects = others.filter(({ kind }) => kind === "effect");
  for (const { piece, parts } of effects) {
    const reachesOut = parts.some((part) => isBinding(part) && part.declaredBy?.piece !== piece);
    if (reachesOut || pieces.get(piece)!.exports.size === 0) {
      throw new Error(`${piece} does more on import than set up its own variables, which might never happen.`);
    }
  }
  // Libraries fill in what they have declared, so such a piece stays whole.
  const whole = new Map(effects.map(({ piece, id }) => [piece, id]));
  for (const statement of others) statement.unit = whole.get(statement.piece) ?? statement.id;
  return [...others, start];
}
