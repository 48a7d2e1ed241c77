import { subshell } from "../../shell/scope.ts";
import { EMPTY, joined, literal, UNKNOWN, unknown, type Value } from "../../shell/value.ts";
import { type Reader, recordDelete } from "../command.ts";
import { substituted } from "./xargs.ts";

const RUNS = /^-(exec|execdir|ok|okdir)$/;
const WRITES = /^-(fprint0?|fprintf|fls)$/;
const NARROWS =
  /^-(i?regex|i?lname|[acm](time|min)|newer\w*|[ac]newer|size|perm|user|group|[ug]id|inum|links|samefile)$/;
const TAKES_VALUE = /^-(i?name|i?path|i?wholename|x?type|maxdepth|mindepth|printf|fstype|regextype)$/;

interface Search {
  names: string[];
  except: string[];
  alternatives: number;
  /** A test that we cannot apply, such as age. */
  narrowed: boolean;
  /** Only links or empty files, which hold nothing to lose. */
  hollow: boolean;
  shallow: boolean;
}

function addTest(search: Search, test: string, value: string, { negated, pruned }: Record<string, boolean>): void {
  if (!/^-i?(name|path|wholename)$/.test(test)) {
    search.hollow ||= test.endsWith("type") && value === "l" && !negated;
    search.shallow ||= test === "-maxdepth" && value === "1";
    search.narrowed ||= NARROWS.test(test);
  } else if (negated || pruned) {
    const left = `*/${value.replace(/^(\.|\*)?\//, "")}`;
    search.except.push(left, ...pruned ? [`${left}/*`] : []);
  } else {
    // Of a path, the last name that says anything covers all that could match.
    const name = value.split("/").findLast((name) => !/^\**$/.test(name)) ?? "*";
    const anyCase = name.replace(
      /\[.*?\]|[a-z]/gi,
      (part) => part.length > 1 ? part : `[${part.toLowerCase()}${part.toUpperCase()}]`,
    );
    search.names.push(test.startsWith("-i") ? `${name}/${anyCase}` : name);
  }
}

function patterns(roots: Value[], { names, except, alternatives, narrowed, hollow, shallow }: Search): Value[] {
  if (hollow && alternatives === 1) return [literal("./(empty)")];
  const named = names.length > 0 && names.length >= alternatives;
  const leaves = named ? names.slice(0, 32).flatMap((name) => name.split("/")) : [narrowed ? UNKNOWN : "*"];
  return (roots.length > 0 ? roots : [literal(".")]).flatMap((root) =>
    leaves.map((leaf) => ({
      ...joined([root, literal(`/${shallow ? "" : "**/"}${leaf}`)]),
      glob: true,
      many: true,
      except: except.length > 0 ? except : undefined,
    }))
  );
}

/** Gives patterns that cover what would be found, and runs each action on them. */
export const readFind: Reader = (command) => {
  const { scope, shell, out } = command;
  const args = command.args.filter(({ text }, n) => n > 2 || !/^-[HLPEXxdsf]$/.test(text));
  const firstTest = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const roots = args.slice(0, firstTest < 0 ? undefined : firstTest);
  const search: Search = { names: [], except: [], alternatives: 1, narrowed: false, hollow: false, shallow: false };
  const prune = args.findIndex(({ text }, n) => text === "-prune" && /^-or?$/.test(args[n + 1]?.text));
  let output: Value | undefined;

  // An action applies to what the tests before it let through.
  for (let n = roots.length; n < args.length; n++) {
    const { text } = args[n];
    const negated = /^(!|-not)$/.test(args[n - 1]?.text ?? "");
    if (RUNS.test(text)) {
      const rest = args.slice(n + 1);
      const end = rest.findIndex(({ text }, at) => text === ";" || (text === "+" && rest[at - 1]?.text === "{}"));
      const argv = rest.slice(0, end < 0 ? undefined : end);
      output = unknown(
        output,
        ...patterns(roots, search).map((path) => shell.command(substituted(argv, "{}", path), subshell(scope))),
      );
      n += argv.length + 1;
    } else if (text === "-delete") {
      for (const path of patterns(roots, search)) recordDelete(path, false, command);
      output ??= EMPTY;
    } else if (WRITES.test(text)) {
      out.write(args[++n] ?? EMPTY, scope);
      if (text === "-fprintf") n++;
    } else if (NARROWS.test(text) || TAKES_VALUE.test(text)) {
      addTest(search, text, args[++n]?.text ?? "", { negated, pruned: n < prune });
    } else if (/^-or?$/.test(text) && n > prune + 1) search.alternatives++;
    search.hollow ||= text === "-empty" && !negated;
  }
  return output ?? joined(patterns(roots, search), "\n");
};

/** Which files `fd` finds is not worked out, so its command gets any number of unknown ones. */
export const readFd: Reader = ({ args, shell, scope }) => {
  const start = args.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text));
  const found = { ...unknown(), many: true };
  return start < 0
    ? unknown()
    : shell.command([...substituted(args.slice(start + 1), "{}", found), found], subshell(scope));
};
