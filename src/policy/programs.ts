import table from "../../build/policies/programs.json" with { type: "json" };
import type { CommandRule } from "../core/command-rule.ts";

/** What an argument is to its program. `policies/README.md` describes each. */
export type Role =
  | "text"
  | "read"
  | "write"
  | "edit"
  | "alter"
  | "delete"
  | "make"
  | "folder"
  | "command"
  | "shell"
  | "script"
  | "code"
  | "query"
  | "query-file"
  | "url"
  | "host"
  | "name"
  | "method"
  | "header"
  | "credential"
  | "body"
  | "data"
  | "upload"
  | "route"
  | "package";

export type Trait =
  | "recursive"
  | "expands-globs"
  | "elsewhere"
  | "remote"
  | "unknown"
  | "fetches"
  | "runs-package"
  | "archives"
  | "prints-secret"
  | "prints-setup"
  | "passes-input"
  | "reads-queries"
  | "single-dash"
  | "windows";

/** One entry of `policies/programs`, as the build compiles it. */
export interface Program {
  /** The options that take a value, each with that value's role. */
  options?: Record<string, Role>;
  /** Long switches that the program lets people abbreviate. */
  switches?: string[];
  /** By position; the last one repeats. */
  operands?: Role[];
  traits?: Trait[];
  /** Code that reads what a table cannot describe. */
  reader?: string;
  language?: string;
  /** How many leading words can be a verb. */
  depth?: number;
  /** Each replaces the fields above when one of its flags is given. */
  variants?: (Program & { flags: string[] })[];
  subcommands?: Record<string, Program>;
}

/** `loses` lets git show that the command would lose nothing. */
export type BuiltInRule = CommandRule & { kind?: "discard" | "destroy-remote" | "opaque"; loses?: string };

const parsed: unknown[] = [];

/** An index reads " name=7 other=12 ", and an entry stays JSON text until a call needs it: text costs least to load. */
function entry(name: string, index: string): unknown {
  const at = name.length < 40 && !name.includes(" ") ? index.indexOf(` ${name}=`) : -1;
  const position = at < 0 ? -1 : parseInt(index.slice(at + name.length + 2));
  return position < 0 ? undefined : parsed[position] ??= JSON.parse(table.entries[position]);
}

export function programNamed(name: string): Program | undefined {
  return entry(name, table.programs) as Program | undefined;
}

export function ruleNamed(id: string): BuiltInRule {
  return entry(id, table.rules) as BuiltInRule;
}

export function rulesFor(program: string): BuiltInRule[] {
  return (entry(program, table.rulesByProgram) as string[] | undefined ?? []).map(ruleNamed);
}
