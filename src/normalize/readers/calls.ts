import functions from "../../../build/policies/functions.json" with { type: "json" };
import { ruleNamed } from "../../policy/programs.ts";
import { folderFrom } from "../../shell/builtins.ts";
import { variable } from "../../shell/parameters.ts";
import { fromBase64 } from "../../shell/printers.ts";
import { subshell } from "../../shell/scope.ts";
import {
  EMPTY,
  isKnown,
  joined,
  literal,
  split,
  tainted,
  UNKNOWN,
  unknown,
  type Value,
  withText,
} from "../../shell/value.ts";
import { type Reading, recordDelete } from "../command.ts";
import { destinationOf } from "../destination.ts";
import { recordRequest } from "../http.ts";
import { recordQuery } from "../queries.ts";
import { isDestructive, wordsOf } from "../verbs.ts";
import { type Semantics, type Term } from "./expressions.ts";

type Meaning = keyof typeof functions;

const SERVICE_LIBRARY =
  /\b(import|from|require)\W{1,4}(boto3|google\.cloud|azure|pymongo|mongodb|kubernetes|stripe|aws-sdk)\b/;

const LISTS_FILES = /\b(walk|r?glob|listdir|iterdir|scandir|readdir(Sync)?)\(/;

const MEANINGS = new Map(
  Object.entries(functions).flatMap(([meaning, names]) => names.split(" ").map((name) => [name, meaning as Meaning])),
);

/** By `module.name`, by `.name` on anything, or by a bare `name`. */
function meaningOf(name: string): Meaning | undefined {
  const parts = name.split(".");
  return MEANINGS.get(parts.slice(-2).join(".")) ?? MEANINGS.get(`.${parts.at(-1)}`);
}

/** What the calls in a piece of code mean, by `policies/functions.yaml`. */
export class Calls implements Semantics {
  readonly printed: Value[] = [];
  private service?: boolean;

  constructor(
    private readonly code: string,
    private readonly language: string,
    private readonly argv: Value[],
    private readonly reading: Reading,
    /** Reads the code that `eval` is given. */
    private readonly evaluate: (code: Value) => Value,
  ) {}

  private get usesService(): boolean {
    return this.service ??= SERVICE_LIBRARY.test(this.code);
  }

  spend(): void {
    this.reading.shell.budget.spend(0.25);
  }

  named(name: string): Term | undefined {
    const [, environment, key] = /^((?:os|process|Deno|Bun)\.env(?:iron)?|\$?ENV|ENVIRON)(?:\.(\w+))?$/.exec(name) ??
      [];
    if (environment) {
      return key && !/^(items|values|copy|to_?h|toObject|each|inspect)$/.test(key)
        ? this.variable(key)
        : tainted("environment");
    }
    const position = /^(?:sys|process)\.argv\.(\d)$/.exec(name)?.[1];
    if (position) return this.argv[Number(position) - 1];
    if (/^(sys|process)\.stdin$|^STDIN$/.test(name)) return unknown(this.reading.stdin);
    if (name === "__dirname" && !this.reading.scope.lenient) return literal(this.reading.scope.cwd);
    return name === "Dir.home" ? this.variable("HOME") : undefined;
  }

  call(name: string, all: Term[], receiver?: Term): Term {
    const open = all.findIndex((arg) => arg.choices);
    if (open >= 0) {
      return unknown(...all[open].choices!.map((choice) => this.call(name, all.with(open, choice), receiver)));
    }
    const { out, scope, shell } = this.reading;
    const args = all.filter((arg) => !arg.key || /^(file|path|url|args)$/.test(arg.key));
    const [first, second]: Term[] = args.length > 0 ? args : [unknown()];
    const keyed = (key: RegExp) =>
      all.flatMap((arg) => [arg, ...arg.items ?? []]).filter((arg) => key.test(arg.key ?? ""));
    // A path object's own methods act on the path.
    const subject = receiver?.name === "Path" || /\.\w+_(text|bytes)$/.test(name) ? receiver! : first;
    const meaning = name === "exec" && this.language !== "python" ? "shell" : meaningOf(name);
    switch (meaning) {
      case "import":
        return { ...unknown(), name: first.text.replace(/^node:|\/promises$/g, "") };
      case "path":
        return { ...joined(args, "/"), name: "Path" };
      case "same":
        return {
          ...(args.length > 0 && !/code$|String$/.test(name) ? first : receiver ?? first),
          name: receiver?.name === "Path" ? "Path" : undefined,
        };
      case "glob":
        return {
          ...joined(
            receiver?.name === "Path" ? [receiver, ...name.endsWith("rglob") ? [literal("**")] : [], first] : [first],
            "/",
          ),
          glob: true,
          name: "Path",
        };
      case "list":
        return {
          ...joined(receiver?.name === "Path" ? [receiver, literal("/*")] : [literal("*")]),
          glob: true,
          name: "Path",
        };
      case "expand":
        return {
          ...withText(subject, subject.text.replace(/^~|\$HOME/, () => this.variable("HOME").text)),
          name: "Path",
        };
      case "home":
        return { ...this.variable("HOME"), name: "Path" };
      case "cwd":
        return { ...literal(scope.cwd), name: "Path" };
      case "temp":
        return { ...literal(`${this.variable("TMPDIR").text}/made`), name: "Path" };
      case "variable":
        return isKnown(first) ? this.variable(first.text) : unknown();
      case "base64":
        return name === "Buffer.from" && second?.text !== "base64" ? first : fromBase64(first);
      case "print":
        this.printed.push(unknown(...all));
        return unknown();
      case "open":
        if (name.includes(".") && subject === first && !/^(io|codecs|File)\.|Sync$/.test(name)) {
          return unknown(receiver);
        }
        return this.open(subject, subject === first ? args.slice(1) : args, keyed(/^mode$/)[0]);
      case "read":
        return first.text === UNKNOWN && subject === first
          ? unknown(first, this.reading.stdin)
          : out.read(subject, scope);
      case "write":
        out.write(subject, scope, subject === first ? second : first);
        return unknown();
      case "copy":
      case "move":
        return shell.command(
          [literal(meaning === "copy" ? "cp" : "mv"), subject, args.at(-1) ?? unknown()],
          subshell(scope),
        );
      case "delete":
      case "delete-tree":
        recordDelete(
          { ...subject, many: !isKnown(subject) && LISTS_FILES.test(this.code) },
          meaning === "delete-tree" || keyed(/^recursive$/).length > 0,
          this.reading,
        );
        return unknown();
      case "empty-database":
        if (!scope.lenient && !args.some((arg) => arg.items?.length) && !this.code.includes(":memory:")) {
          out.rule(ruleNamed("database.destroy"));
        }
        return unknown();
      case "change-folder":
        // Unlike a shell, the program stops if this fails.
        scope.cwd = folderFrom(scope.cwd, first.text);
        return unknown();
      case "split":
        return { ...unknown(receiver), items: receiver && isKnown(receiver) ? split(receiver) : undefined };
      case "shell":
        return args.length > 0 ? this.run(args, keyed(/^cwd$/)[0]) : unknown();
      case "evaluate":
        return this.evaluate(first);
      case "query":
        // An in-memory database is the script's own.
        if (!scope.lenient && !this.code.includes(":memory:")) {
          recordQuery(first.text, out);
        }
        return unknown();
      case "request": {
        const method = keyed(/^method$/)[0]?.text ?? name.split(".").at(-1);
        const body = [
          ...keyed(/^(data|json|body|files|content)$/),
          ...args.slice(1).filter((arg) => !arg.items),
        ];
        const credentials = keyed(/^(headers|auth)$/);
        return first.name === "Request" ? first : {
          ...recordRequest({ url: first, method, body, credentials, extra: keyed(/^params$/) }, out),
          name: name.endsWith("Request") ? "Request" : undefined,
        };
      }
      case "connect": {
        const host = (first.items ?? args).find((arg) => !arg.name);
        const shellOnIt = /(dup2|pty\.spawn|\/bin\/(ba)?sh)\b/.test(this.code);
        if (shellOnIt) out.rule(ruleNamed("network.reverse-shell"));
        else if (host && /\bsocket\b|\bnet\b/i.test(`${receiver?.name} ${name}`)) {
          out.send({ channel: "socket", destination: destinationOf(host.text) });
        }
        return unknown();
      }
      default:
        if (!scope.lenient && isDestructive(wordsOf(name.replace(/.*\./, ""))[0], "certain") && this.usesService) {
          out.rule(ruleNamed("remote.destroy"));
        }
        return {
          ...unknown(receiver, ...all.filter((arg) => arg.key !== "env")),
          name: /socket$/i.test(name) ? "socket" : undefined,
        };
    }
  }

  private variable(name: string): Value {
    return variable(name, this.reading.scope)?.[0] ?? this.reading.shell.machine.inherited(name);
  }

  /** `open(path, mode)`, and Perl's `open(handle, mode, path)` or `open(handle, ">path")`. */
  private open(subject: Term, rest: Term[], keyword?: Term): Term {
    const { out, scope } = this.reading;
    const perl = this.language === "perl" && rest.length > 0;
    const mode = perl ? rest[0].text.replace(/[^>].*/, "") : (keyword ?? rest[0])?.text ?? "";
    const path = perl ? withText(rest.at(-1)!, rest.at(-1)!.text.replace(/^[<>]+ */, "")) : subject;
    if (!/^(>+|[rb]*[wax+][bt+]*)$/.test(mode)) return out.read(path, scope);
    out.write(path, scope);
    return unknown();
  }

  private run([first = unknown(), ...rest]: Term[], folder?: Term): Term {
    const { scope, shell } = this.reading;
    const child = subshell(
      scope,
      folder &&
        { cwd: folder.text.startsWith("/") ? folder.text : `${scope.cwd}/${folder.text}`.replace(/.*\uffff/, UNKNOWN) },
    );
    const argv = first.items ?? (rest[0]?.items && !rest[0].items[0]?.key ? [first, ...rest[0].items] : undefined);
    const listed = argv ??
      (rest.length > 0 && rest.every((arg) => !arg.items) && /^[\w/.-]+$/.test(first.text)
        ? [first, ...rest]
        : undefined);
    if (listed?.[0]?.name === "sys.executable") {
      return shell.command([literal("python"), ...listed.slice(1)], child, EMPTY);
    }
    return listed ? shell.command(listed, child, EMPTY) : shell.machine.evaluate(first, child, EMPTY);
  }
}
