/** Takes the bundle's pieces apart into top-level statements, and ties each name to the statement that declares it. */
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { analyze } from "eslint-scope";
import type * as ES from "estree";
import { parseAst } from "rollup/parseAst";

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

type Edit = { start: number; end: number; parts: () => Part[] };

const LONG_TEXT = 1500;

const spanOf = (node: object) => node as { start: number; end: number };
const nameOf = (node: ES.Identifier | ES.Literal) => node.type === "Identifier" ? node.name : String(node.value);

/** Empty unless the node is a fixed string. */
function textOf(node: ES.Node): string {
  if (node.type === "TemplateLiteral") return node.expressions.length === 0 && node.quasis[0].value.cooked || "";
  return node.type === "Literal" && typeof node.value === "string" ? node.value : "";
}

/** Also gives each node the `range` that eslint-scope asks for. */
function nodesIn(value: unknown): ES.Node[] {
  if (!value || typeof value !== "object") return [];
  const inner = Object.values(value).flatMap(nodesIn);
  const { start, end } = spanOf(value);
  return "type" in value ? [Object.assign(value as ES.Node, { range: [start, end] }), ...inner] : inner;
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
    const code = readFileSync(join(dirname(entry), name), "utf8");
    const program = parseAst(code) as unknown as ES.Program;
    const nodes = nodesIn(program);
    const scopes = analyze(program, { ecmaVersion: 2024, sourceType: "module" });
    const variables = scopes.acquire(program, true)!.variables;
    const meanings = new Map<string, Part[]>();

    for (const { source: { value }, specifiers } of program.body.filter((node) => node.type === "ImportDeclaration")) {
      const from = String(value);
      const imported = from.startsWith("node:") ? undefined : read(from);
      piece.builtins.push(...imported?.builtins ?? [from]);
      for (const specifier of specifiers) {
        const key = specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : "default";
        meanings.set(specifier.local.name, imported?.exports.get(key) ?? [`$$builtins["${from}"].${key}`]);
      }
    }
    for (const { name, references } of variables.filter(({ name }) => !meanings.has(name))) {
      const reassigned = references.some((reference) => reference.isWrite() && !reference.init);
      meanings.set(name, [{ name: `$$${(bindings++).toString(36)}`, reassigned }]);
    }

    const shorthands = new Set(nodes.map((node) => node.type === "Property" && node.shorthand && spanOf(node).start));
    const edits: Edit[] = variables.flatMap(({ name, identifiers, references }) =>
      [...new Set([...identifiers, ...references.map(({ identifier }) => identifier)])].map(spanOf).map((span) => ({
        ...span,
        parts: () => [shorthands.has(span.start) ? `${name}: ` : "", ...meanings.get(name)!],
      }))
    );
    const tagged = new Set(nodes.map((node) => node.type === "TaggedTemplateExpression" && node.quasi));
    for (const node of nodes) {
      const text = tagged.has(node as ES.TemplateLiteral) ? "" : textOf(node);
      if (text.length > LONG_TEXT) edits.push({ ...spanOf(node), parts: () => [{ longText: text }] });
      if (node.type !== "ImportExpression") continue;
      edits.push({ ...spanOf(node), parts: () => dynamicImport(textOf(node.source)) });
    }
    edits.sort((a, b) => a.start - b.start);

    function partsOf(from: number, to: number): Part[] {
      const parts: Part[] = [];
      for (const edit of edits.filter(({ start, end }) => start >= from && end <= to)) {
        parts.push(code.slice(from, edit.start), ...edit.parts());
        from = edit.end;
      }
      return [...parts, code.slice(from, to)];
    }

    function add(kind: Statement["kind"], node: ES.Node, parts = () => partsOf(...node.range!)): void {
      const own = kind === "effect" ? [] : scopes.getDeclaredVariables(node).filter((each) => variables.includes(each));
      const declares = own.map(({ name }) => meanings.get(name)![0] as Binding);
      const statement: Statement = { id: statements.length, piece: name, kind, declares, parts: [] };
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

  function dynamicImport(name: string): Part[] {
    if (name.startsWith("node:")) return [`$$import(["${name}"]).then(([module]) => module)`];
    const { exports, builtins } = read(name);
    const members = [...exports].flatMap(([key, parts]) => [`${key}: `, ...parts, ","]);
    return [`$$import(${JSON.stringify([...new Set(builtins)])}).then(() => ({`, ...members, "}))"];
  }

  read(`./${basename(entry)}`);
  const start = statements.at(-1)!;
  for (const finish of unfinished) finish();
  return [...statements.filter((statement) => statement !== start), start];
}
