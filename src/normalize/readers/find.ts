import { subshell } from "../../shell/scope.ts";
import { EMPTY, joined, literal, UNKNOWN, unknown, type Value } from "../../shell/value.ts";
import { type Reader, recordDelete } from "../command.ts";
import { substituted } from "./xargs.ts";

const RUNS = /^-(exec|execdir|ok|okdir)$/;
const WRITES = /^-(fprint0?|fprintf|fls)$/;
const NARROWS =
  /^-(i?regex|i?lname|[acm](time|min)|newer\w*|[ac]newer|size|perm|user|group|[ug]id|inum|links|samefile)$/;
const TAKES_VALUE = /^-(i?name|i?path|i?wholename|x?type|maxdepth|mindepth|printf|fstype|regextype)$/;

/** Gives patterns that cover what would be found, and runs each action on them. */
export const readFind: Reader = (command) => {
  const { scope, shell, out } = command;
  const args = command.args.filter(({ text }, n) => n > 2 || !/^-[HLPEXxdsf]$/.test(text));
  const firstTest = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const roots = args.slice(0, firstTest < 0 ? undefined : firstTest);
  const actions: Value[][] = [];
  let names: string[] = [];
  let [narrowed, deletes, depth, alternatives, onlyEmpty] = [false, false, "**/", 1, false];

  for (let n = roots.length; n < args.length; n++) {
    const { text } = args[n];
    const negated = /^(!|-not)$/.test(args[n - 1]?.text ?? "");
    if (RUNS.test(text)) {
      const length = args.slice(n + 1).findIndex((arg, at) =>
        arg.text === ";" || (arg.text === "+" && args[n + at].text === "{}")
      );
      actions.push(args.slice(n + 1, length < 0 ? undefined : n + 1 + length));
      n = length < 0 ? args.length : n + 1 + length;
    } else if (WRITES.test(text)) {
      out.write(args[++n] ?? EMPTY, scope);
      if (text === "-fprintf") n++;
    } else if (NARROWS.test(text) || TAKES_VALUE.test(text)) {
      const value = args[++n]?.text ?? "";
      if (/name$|path$/.test(text) && !negated) names.push(text.endsWith("name") ? value : value.replace(/^.*\//, ""));
      else if (text === "-maxdepth" && value === "1") depth = "";
      else narrowed ||= NARROWS.test(text) || negated;
    } else if (text === "-prune" && /^-or?$/.test(args[n + 1]?.text)) [names, alternatives] = [[], 0];
    else if (text === "-o" || text === "-or") alternatives++;
    deletes ||= text === "-delete";
    onlyEmpty ||= text === "-empty";
  }

  const leaves = names.length >= alternatives && names.length > 0 ? names.slice(0, 32) : [narrowed ? UNKNOWN : "*"];
  const found = (roots.length ? roots : [literal(".")]).flatMap((root) =>
    leaves.map((leaf): Value => ({ ...joined([root, literal(`/${depth}${leaf}`)]), glob: true, many: true }))
  );
  if (deletes && !(onlyEmpty && alternatives === 1)) { for (const path of found) recordDelete(path, false, command); }
  const outputs = actions.flatMap((argv) =>
    found.map((path) => shell.command(substituted(argv, "{}", path), subshell(scope)))
  );
  return actions.length > 0 ? unknown(...outputs) : deletes ? EMPTY : joined(found, "\n");
};

/** Which files `fd` finds is not worked out, so its command gets any number of unknown ones. */
export const readFd: Reader = ({ args, shell, scope }) => {
  const start = args.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text));
  const found = { ...unknown(), many: true };
  return start < 0
    ? unknown()
    : shell.command([...substituted(args.slice(start + 1), "{}", found), found], subshell(scope));
};
