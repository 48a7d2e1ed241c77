import type { Role } from "../policy/programs.ts";
import { subshell } from "../shell/scope.ts";
import { EMPTY, joined, tainted, unknown, type Value, withText } from "../shell/value.ts";
import { hasFlag, operandRole, withRole } from "./arguments.ts";
import { type Command, inFolder, recordDelete } from "./command.ts";
import { destinationOf } from "./destination.ts";
import { recordQuery } from "./queries.ts";
import { recordFetch } from "./readers/packages.ts";

/** These wrappers run their command in the shell itself, so that a `cd` lasts. */
const SAME_SHELL = ["builtin", "command", "time"];

function runWrapped(command: Command): Value | undefined {
  const { shell, stdin, program, name } = command;
  const [argv, code] = [withRole(command, "command"), withRole(command, "shell")];
  const elsewhere = program.traits?.includes("elsewhere");
  const scope = SAME_SHELL.includes(name) ? command.scope : subshell(command.scope, elsewhere ? { remote: true } : {});
  // Whoever wrote `watch sh -c 'a b'` meant the quotes to hold, and with some options they do.
  if (code.length > 1 && !/\s/.test(code[0].text)) shell.command(code, subshell(scope, { lenient: true }), stdin);
  if (code.length > 0) return shell.machine.evaluate(joined([...code, ...argv], " "), scope, stdin);
  if (argv.length === 0) return name === "ssh" && stdin ? shell.machine.evaluate(stdin, scope) : undefined;
  for (let variable; (variable = /^(\w+)=|^--?$/.exec(argv[0]?.text));) {
    const assignment = argv.shift()!;
    if (variable[1]) scope.variables[variable[1]] = [withText(assignment, assignment.text.slice(variable[0].length))];
  }
  if (program.traits?.includes("runs-package")) recordFetch(command, argv[0]);
  return argv.length > 0 ? shell.command(argv, scope, stdin) : undefined;
}

function recordQueries(command: Command): void {
  const { out, scope, stdin, program, operands } = command;
  // Many a service's client takes a statement somewhere among its arguments.
  const statement = /^(--\w+=)?(?=\s*(drop|truncate|delete from|mutation)\b)/i;
  const spoken = program.traits?.includes("remote") ? command.args : [];
  const queries = [
    ...withRole(command, "query"),
    ...spoken.filter(({ text }) => statement.test(text) && /\s/.test(text)).map((arg) =>
      withText(arg, arg.text.replace(statement, ""))
    ),
  ];
  const files = withRole(command, "query-file").map((path) => out.read(path, scope, true));
  const piped = program.traits?.includes("reads-queries") && stdin ? [stdin] : [];
  const database = command.name.startsWith("sqlite") || command.name === "duckdb" ? operands[0] : undefined;
  if (database && (database.text === ":memory:" || out.targets(database, scope)[0].zone === "temp")) return;
  if (database && /\bdoberman\b/.test(database.text)) out.write(database, scope);
  // A Redis command is spread over its words; elsewhere each value is a query of its own.
  const typed = operandRole(program, 0) === "query" ? [joined(queries, " ")] : queries;
  for (const query of [...typed, ...files, ...piped]) {
    if (query.text) recordQuery(out.loaded(query).text, out);
  }
}

function recordChanges(command: Command, input: Value, output: Value): void {
  const { out, scope, stdin, program: { traits = [] } } = command;
  for (const path of withRole(command, "write")) out.write(path, scope, output, hasFlag(command, "-a", "--append"));
  for (const path of withRole(command, "edit")) out.write(path, scope, unknown(input));
  for (const path of withRole(command, "alter")) out.write(path, scope, EMPTY, true);
  for (const path of withRole(command, "make")) out.makeFolder(path, scope);
  // PowerShell pipes the items to delete.
  const piped = traits.includes("windows") && stdin && operandRole(command.program, 0) === "delete"
    ? [{ ...stdin, many: true }]
    : [];
  for (const path of [...withRole(command, "delete"), ...piped]) {
    recordDelete(
      traits.includes("expands-globs") ? { ...path, glob: true } : path,
      traits.includes("recursive"),
      command,
    );
  }
}

function recordConnections(command: Command): void {
  const { out, stdin, args } = command;
  for (const name of withRole(command, "name")) {
    if (/[.\uffff]/.test(name.text) && name.text[0] !== "+") {
      out.send({ channel: "dns", destination: destinationOf(name.text) }, name, stdin);
    }
  }
  const [host] = withRole(command, "host");
  if (host) {
    out.send({ channel: "socket", destination: destinationOf(host.text), upload: !!stdin }, joined(args, " "), stdin);
  }
}

/** Records what the table says a command does with each of its arguments, and gives its output. */
export function applyRoles(given: Command): Value {
  const command = inFolder(given);
  const { out, scope, stdin, args, program: { traits = [] } } = command;
  if (hasFlag(command, "--help") || (args.length === 1 && hasFlag(command, "--version"))) return EMPTY;
  if (traits.includes("prints-setup")) return EMPTY;

  const played = [...command.program.operands ?? [], ...Object.values(command.program.options ?? {})];
  const plays = (...roles: Role[]) => roles.some((role) => played.includes(role));
  const edited = withRole(command, "edit");
  const read = [...withRole(command, "read"), ...edited].map((path) =>
    path.text === "-" ? stdin ?? EMPTY : out.read(path, scope)
  );
  const input = read.length > 0 ? joined(read) : stdin ?? EMPTY;
  const computed = unknown(input, stdin, ...args, traits.includes("archives") ? tainted("archive") : undefined);
  const output = traits.includes("passes-input") ? input : computed;
  if (plays("write", "edit", "alter", "make", "delete")) recordChanges(command, input, output);
  if (plays("name", "host")) recordConnections(command);
  if (traits.includes("fetches")) recordFetch(command);
  if (traits.includes("reads-queries") || traits.includes("remote")) recordQueries(command);
  for (const code of withRole(command, "code")) command.shell.machine.evaluate(code, subshell(scope), stdin);

  const wrapped = plays("command", "shell") ? runWrapped(command) : undefined;
  if (traits.includes("prints-secret")) return tainted("secret");
  if (withRole(command, "host").length > 0) return tainted("download");
  // What a service answers is not what it was given.
  return wrapped ?? (edited.length > 0 || traits.includes("remote") ? unknown() : output);
}
