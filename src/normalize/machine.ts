import { effectsOf } from "../core/effects.ts";
import { DobermanError } from "../core/errors.ts";
import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import { basename } from "../core/posix.ts";
import { type Program, programNamed, ruleNamed } from "../policy/programs.ts";
import { Interpreter, type Machine } from "../shell/interpreter.ts";
import { PRINTERS } from "../shell/printers.ts";
import { rootScope, type Scope, type Site } from "../shell/scope.ts";
import { EMPTY, isKnown, joined, literal, tainted, UNKNOWN, unknown, type Value } from "../shell/value.ts";
import { asBash, looksLikeWindows } from "../shell/windows.ts";
import { parseArguments } from "./arguments.ts";
import { type Command, type Reading, recordUnreadable } from "./command.ts";
import { READERS } from "./readers/index.ts";
import { runInline } from "./readers/inline.ts";
import { runExecutable } from "./readers/shell.ts";
import type { Recorder } from "./recorder.ts";
import { applyRoles } from "./roles.ts";
import { recordRules } from "./rules.ts";

const UNKNOWN_PROGRAM: Program = { traits: ["unknown"], reader: "unknown" };
const SECRET_NAME =
  /(^|_)(TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|APIKEY|DATABASE_URL|(?<=_)(?<!(ISSUE|CACHE|PROJECT|OBJECT|PUBLIC|SORT|S3|JIRA|TICKET)_)(KEY|PASS|PAT))(_|$)(?!.*(FILE|PATH|ID|NAME|DIR|COUNT|LIMIT)$)/i;
/** Naming a folder to one of these does not make it. */
const MAKES_NOTHING = /^(rm|rmdir|ls|echo|test|\[|stat|du|find|cat|grep)$/;
const MAX_MENTIONS = 200;
/** These only trim the output of the command before them. */
const PAGERS = ["tail", "head", "grep", "tee", "cat"];

function programName(path: string): string {
  const name = basename(path.replaceAll("\\", "/")).toLowerCase().replace(/\.(exe|cmd|bat|jar)$|(?<=.)@.*$/, "");
  const family = name.replace(/-?[\d.]+$|\.(sh|\w*fs|ext\d|v?fat\d*)$/, "");
  return !programNamed(name) && programNamed(family) ? family : name;
}

/** Runs commands against the program tables, recording what they would do. */
class TableMachine implements Machine {
  readonly shell: Interpreter;
  /** The latest words given to programs, any of which may have made a folder of that name. */
  private readonly mentioned: string[] = [];

  constructor(private readonly out: Recorder) {
    this.shell = new Interpreter(this, out.budget);
  }

  run([path, ...args]: Value[], scope: Scope, stdin?: Value): Value {
    const reading: Reading = { scope, stdin, shell: this.shell, out: this.out };
    const isPath = path.text.includes("/");
    const name = programName(isPath ? this.realProgram(path, scope) : path.text);
    const inRepo = path.glob && /^[\w.][^*?]*\/[^/]+$/.test(path.text) && !/\*\*|\.\./.test(path.text);
    if (inRepo) {
      return joined(
        this.out.targets(path, scope).slice(0, 20).map(({ absolute }) =>
          this.run([literal(absolute), ...args], scope, stdin)
        ),
      );
    }
    if (name.includes(UNKNOWN) || (path.glob && /[*?]|\[.+\]/.test(name))) {
      recordUnreadable(reading, path);
      return unknown(stdin, ...args);
    }
    this.out.budget.spend(2);
    this.out.execute(name);
    const script = isPath ? runExecutable(path, args, reading) : undefined;
    const entry = programNamed(name) ?? (isPath ? { reader: "unknown" } : UNKNOWN_PROGRAM);
    const command: Command = { ...parseArguments(args, entry), ...reading, name, args };
    recordRules(command);
    const output = READERS[command.program.reader ?? ""]?.()(command) ?? applyRoles(command);
    const printed = Object.hasOwn(PRINTERS, name) ? PRINTERS[name](args, scope, stdin) : undefined;
    if (!MAKES_NOTHING.test(name)) {
      this.mentioned.unshift(...[printed ?? EMPTY, ...args.slice(-8)].map(({ text }) => text));
    }
    this.mentioned.splice(MAX_MENTIONS);
    return script ?? printed ?? output;
  }

  evaluate(code: Value, scope: Scope, stdin?: Value): Value {
    const { text } = this.out.loaded(code);
    if (code.origins.includes("download") && !isKnown(code)) recordUnreadable({ scope, out: this.out }, code);
    if (text.trim() === UNKNOWN && code.origins.includes("download")) return unknown();
    return this.shell.source(text, code.file ? { ...scope, lenient: true } : scope, stdin);
  }

  read(path: Value, scope: Scope): Value {
    return this.out.read(path, scope);
  }

  write(path: Value, content: Value, append: boolean, scope: Scope): void {
    this.out.write(path, scope, content, append);
  }

  isFolder(path: string): boolean {
    const name = basename(path);
    return this.out.isFolder(path) ||
      this.mentioned.some((word) => word.replace(/\.git$/, "").split("/").includes(name));
  }

  exists(path: Value, scope: Scope): boolean {
    const untouched = !scope.remote && !this.out.effects.some(({ kind }) => kind === "delete");
    return untouched && this.out.world.files.kind(this.out.targets(path, scope)[0].absolute) === "file";
  }

  inherited(name: string): Value {
    const { home, tempDirs } = this.out.world.place;
    if (name === "HOME" || name === "USERPROFILE") return literal(home);
    if (name === "TMPDIR" || name === "TMP" || name === "TEMP") return literal(tempDirs[0]);
    if (name === "CLAUDE_PROJECT_DIR") return literal(this.out.world.place.root);
    if (name === "SHELL") return literal("sh");
    if (name === "USER") return literal(basename(home));
    return SECRET_NAME.test(name) ? tainted("secret-variable") : unknown();
  }

  unreadable(scope: Scope): void {
    recordUnreadable({ scope, out: this.out });
  }

  forkBomb(): void {
    this.out.rule(ruleNamed("code.fork-bomb"));
  }

  /** A link to a program, or a copy made in this call, is that program. */
  private realProgram(path: Value, site: Site): string {
    if (!isKnown(path) || site.remote) return path.text;
    const [{ absolute }] = this.out.targets(path, site);
    const real = this.out.wasWritten(absolute)?.file ?? absolute;
    if (real === this.out.world.place.executable && !programNamed(programName(real))) return "doberman";
    return !programNamed(programName(path.text)) && programNamed(programName(real)) ? real : path.text;
  }
}

/** What reaches the agent, or a file, is a read too. */
function recordOutput({ origins, reveals }: Value, out: Recorder): void {
  const written = effectsOf(out.effects, "write").flatMap((write) => write.origins);
  if ([...origins, ...written].includes("environment")) out.rule(ruleNamed("secret.environment"));
  if (reveals || (origins.includes("secret") && !effectsOf(out.effects, "read").some((read) => read.secret))) {
    out.rule(ruleNamed("secret.printed"));
  }
}

function withinLimit(code: string): string {
  if (code.length * 3 > MAX_COMMAND_BYTES && new Blob([code]).size > MAX_COMMAND_BYTES) {
    throw new DobermanError(
      `The command is over the limit of ${MAX_COMMAND_BYTES / 1024} KB. Write long text to a file with a file tool.`,
    );
  }
  return code;
}

/** Returns whether it is more than one command. */
function recordScript(source: string, { cwd, windows }: Pick<Scope, "cwd" | "windows">, out: Recorder): boolean {
  const { shell } = new TableMachine(out);
  recordOutput(shell.call(source, { ...rootScope(cwd), windows }), out);
  return shell.typed.filter((name, n) => n === 0 || !PAGERS.includes(name)).length > 1;
}

export function recordCommand(command: string, { tool, cwd }: Site & { tool: string }, out: Recorder): void {
  out.texts.push(withinLimit(command));
  const mayBeWindows = tool === "PowerShell" || looksLikeWindows(command);
  // Bash would fail on a first command that only Windows has, and still run or write whatever else there is.
  const mayBeBash = tool !== "PowerShell" && (!mayBeWindows || /[;&|\n`<>({]/.test(command));
  const chained = [
    mayBeWindows && recordScript(asBash(command), { cwd, windows: true }, out),
    mayBeBash && recordScript(command, { cwd, windows: mayBeWindows && out.world.place.windows }, out),
  ].includes(true);
  for (const send of effectsOf(out.effects, "send")) send.chained &&= chained;
}

export function recordCode(code: string, language: string, site: Site, out: Recorder): void {
  const { shell } = new TableMachine(out);
  recordOutput(
    runInline(literal(withinLimit(code)), language, [], { scope: rootScope(site.cwd), shell, out }),
    out,
  );
}
