import { basename, dirname } from "../core/posix.ts";
import { folderFrom } from "./builtins.ts";
import type { Scope } from "./scope.ts";
import { isKnown, joined, literal, UNKNOWN, unknown, type Value, withText } from "./value.ts";

/** Gives a program's output, or undefined where that cannot be worked out. */
type Printer = (args: Value[], scope: Scope, stdin?: Value) => Value | undefined;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

export function unescaped(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{1,2})|u([\da-f]{4})|(0?[0-7]{1,3})|([ntr\\'"]))/gi,
    (_, hex, wide, octal, letter) =>
      letter
        ? ESCAPES[letter] ?? letter
        : String.fromCharCode(octal ? parseInt(octal, 8) : parseInt(hex ?? wide, 16)).replace("\0", "\n"),
  );
}

export function fromBase64(value: Value): Value {
  const text = value.text.replace(/[\s=]/g, "");
  return /^[A-Za-z\d+/]*$/.test(text) && text.length % 4 !== 1 ? withText(value, atob(text)) : unknown(value);
}

const line = (value: Value) => joined([value, literal("\n")]);
const texts = (args: Value[]) => args.map((arg) => arg.text);
const operands = (args: Value[]) => args.filter((arg) => !arg.text.startsWith("-"));

const onPath = (change: (path: string, scope: Scope) => string): Printer => (args, scope) => {
  const [path, ...more] = operands(args);
  const usable = path && more.length === 0 && isKnown(path) && !path.glob;
  return usable ? line(withText(path, change(path.text, scope))) : undefined;
};

const children: Printer = (args) => {
  const { text } = operands(args)[0] ?? literal(".");
  return { ...literal(text.includes("*") ? text : `${text}/${operands(args)[1]?.text ?? "*"}`), glob: true };
};

/** A filter that lets some lines through: a pattern for file names still covers what is left. */
const someLines: Printer = (_, __, stdin) => stdin?.glob && !stdin.text.trim().endsWith("**/*") ? stdin : undefined;

/** Small programs whose output is worth knowing, because it so often becomes a path or a command. */
export const PRINTERS: Readonly<Record<string, Printer>> = {
  echo(args) {
    const options = /^-[neE]+$/.test(args[0]?.text) ? args[0].text : "";
    const said = joined(args.slice(Number(options !== "")), " ");
    // Some shells expand escapes without -e.
    const text = said.text.includes("\\") ? withText(said, unescaped(said.text)) : said;
    return { ...options.includes("n") ? text : line(text), reveals: said.origins.includes("secret-variable") };
  },
  printf(args, scope) {
    if (args[0]?.text === "-v" && args.length > 2) {
      scope.variables[args[1].text] = [PRINTERS.printf(args.slice(2), scope)!];
      return literal("");
    }
    const [format = literal(""), ...rest] = args.slice(Number(args[0]?.text === "--"));
    const pieces = unescaped(format.text).split(/(%[-+ #\d.]*[a-z%])/i);
    if (pieces.length * rest.length > 100_000) return unknown(joined(args));
    const output: Value[] = [];
    let used = 0;
    do {
      output.push(...pieces.map((piece, n) => {
        const arg = n % 2 === 0 || piece === "%%" ? withText(format, n % 2 ? "%" : piece) : rest[used++] ?? literal("");
        return piece === "%b" ? withText(arg, unescaped(arg.text)) : arg;
      }));
    } while (used > 0 && used < rest.length);
    return joined(output);
  },
  base64: (args, _, stdin) =>
    stdin && texts(args).some((arg) => /^(-\w*d|--dec)/i.test(arg)) ? fromBase64(stdin) : undefined,
  xxd: (args, _, stdin) =>
    stdin && /^[\da-f\s]+$/i.test(stdin.text) && texts(args).some((arg) => arg.startsWith("-r"))
      ? withText(stdin, unescaped(stdin.text.replace(/\s*(\w\w)\s*/g, "\\x$1")))
      : undefined,
  rev: (args, _, stdin) =>
    stdin && args.length === 0 ? withText(stdin, [...stdin.text.trim()].reverse().join("")) : undefined,
  pwd: (_, scope) => line(literal(scope.cwd)),
  dirname: onPath(dirname),
  basename: onPath((path) => basename(path)),
  realpath: onPath((path, scope) => folderFrom(scope.cwd, path)),
  readlink: onPath((path, scope) => folderFrom(scope.cwd, path)),
  which: onPath((name) => `/usr/bin/${name}`),
  ls: (args) =>
    operands(args).length === 1 && args.length < 3 && operands(args)[0].glob ? line(operands(args)[0]) : undefined,
  "get-childitem": children,
  gci: children,
  dir: children,
  command: (args, scope) => /^-[vV]$/.test(args[0]?.text) ? PRINTERS.which(args, scope) : undefined,
  wc: () => unknown(),
  cut: (args, _, stdin) =>
    stdin?.origins.includes("environment") && /^-d ?= -f ?1$/.test(texts(args).join(" ")) ? unknown() : undefined,
  grep: someLines,
  uniq: someLines,
  head: someLines,
  tail: someLines,
  sort: someLines,
  jobs: () => literal("%1"),
  date: () => literal(`0${UNKNOWN}`),
  mktemp(args) {
    const name = `tmp.${crypto.randomUUID().slice(0, 8)}`;
    const folder = args.findIndex((arg) => arg.text === "-p");
    const template = operands(args).at(-1)?.text.replace(/X{3,}/, name);
    if (folder >= 0) return literal(`${args[folder + 1]?.text}/${name}`);
    return literal(
      template && !texts(args).some((arg) => /^-\w*t/.test(arg) || arg.startsWith("--tmp")) ? template : `/tmp/${name}`,
    );
  },
};
