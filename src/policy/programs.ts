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

const parsed = new Map<number, unknown>();

/**
 * An index reads " name=1 other=120 ", giving where a line of JSON starts among the entries. They stay one text until
 * a call needs one of them, as that costs least to load.
 */
function entry(name: string, index: string): unknown {
  const at = name.length < 40 && !name.includes(" ") ? index.indexOf(` ${name}=`) : -1;
  if (at < 0) return undefined;
  const start = parseInt(index.slice(at + name.length + 2));
  if (!parsed.has(start)) parsed.set(start, JSON.parse(table.entries.slice(start, table.entries.indexOf("\n", start))));
  return parsed.get(start);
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
