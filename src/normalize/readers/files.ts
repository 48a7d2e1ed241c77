import { dirname } from "../../core/posix.ts";
import { ruleNamed } from "../../policy/programs.ts";
import { EMPTY, isKnown, joined, literal, tainted, unknown, type Value, withText } from "../../shell/value.ts";
import { flagValue, hasFlag, withRole } from "../arguments.ts";
import { inFolder, type Reader } from "../command.ts";
import { destinationOf, IMPLIED } from "../destination.ts";
import { recordPatch } from "../patch.ts";
import { applyRoles } from "../roles.ts";

/** `host:path`, `s3://bucket` or rclone's `remote:`. */
const isElsewhere = ({ text }: Value) => /^(?!\w:\/)[^/:]+:/.test(text);

/** cp, mv, ln, install, scp, rsync and the clouds' `cp`. */
export const readCopy: Reader = (command) => {
  const { name, operands, out, scope, program, shell } = command;
  const folder = flagValue(command, "-t", "--target-directory", "-destination");
  const named = [...command.flags.get("-path") ?? [], ...operands];
  const sources = folder || named.length === 1 ? named : named.slice(0, -1);
  const destination = folder ?? (named.length > 1 ? named.at(-1)! : name === "ln" ? literal(".") : undefined);
  if (
    !destination || hasFlag(command, "--help", "--dry-run", "--dryrun", "--list-only") ||
    (name === "rsync" && hasFlag(command, "-n"))
  ) return EMPTY;
  const networked = program.traits?.some((trait) => trait === "remote" || trait === "elsewhere");
  const send = (address: Value, ...data: Value[]) => {
    const service = program.traits?.includes("remote");
    const to = service ? IMPLIED : destinationOf(address.text);
    out.send({ channel: service ? "service" : "socket", destination: to, upload: data.length > 0 }, address, ...data);
  };
  const moves = /^(mv|move-item|move)$/.test(name);

  for (const pattern of sources) {
    const fetched = networked && isElsewhere(pattern);
    if (fetched) send(pattern);
    const matches = pattern.glob && !fetched
      ? out.targets(pattern, scope).map(({ absolute }) => literal(absolute))
      : [pattern];
    for (const source of matches) {
      const isLink = name === "ln" && hasFlag(command, "-s", "--symbolic");
      const content = fetched
        ? tainted("download")
        : isLink
        ? unknown()
        : out.read(source, scope, moves || scope.lenient);
      if (networked && isElsewhere(destination)) {
        if (!fetched) send(destination, content);
        continue;
      }
      const contentsOnly = hasFlag(command, "-T", "-n") && name === "ln" ||
        (name === "rsync" && source.text.endsWith("/"));
      const landing = contentsOnly ? destination : out.into(destination, source, scope);
      if (moves) out.move(source, landing, scope);
      const keeps = hasFlag(command, "-n", "--no-clobber") && shell.machine.exists(landing, scope);
      out.write(landing, scope, keeps ? EMPTY : content, keeps);
      if (isLink) {
        out.link(
          landing,
          source.text.startsWith("/") ? source : withText(source, `${dirname(landing.text)}/${source.text}`),
          scope,
        );
      }
      const mirrors = name === "rsync" && [...command.flags.keys()].some((flag) => flag.startsWith("--del"));
      if (mirrors) out.delete(landing, scope, { recursive: true });
      if (hasFlag(command, "--remove-source-files")) out.delete(source, scope, { recursive: true, moved: true });
    }
  }
  return EMPTY;
};

export const readDd: Reader = ({ args, out, scope, stdin }) => {
  const operand = (name: string) =>
    args.filter(({ text }) => text.startsWith(name)).map((arg) => withText(arg, arg.text.slice(3))).at(-1);
  const [source, destination] = [operand("if="), operand("of=")];
  const content = source ? out.read(source, scope) : stdin ?? EMPTY;
  if (destination) out.write(destination, scope, content);
  return destination ? EMPTY : content;
};

/** tar, whose first word may be options without a dash, and whose archive is read or written by mode. */
export const readArchiver: Reader = (given) => {
  const { args, shell, stdin, out } = given;
  if (/^[a-zA-Z]+$/.test(args[0]?.text ?? "")) {
    return shell.command([literal("tar"), literal(`-${args[0].text}`), ...args.slice(1)], given.scope, stdin);
  }
  const command = inFolder(given);
  const archive = flagValue(command, "-f", "--file") ?? literal("-");
  for (const code of withRole(command, "shell")) shell.machine.evaluate(code, command.scope);
  if (hasFlag(command, "-x", "--extract")) {
    if (!hasFlag(command, "-O")) out.write(literal("./_"), command.scope);
    return unknown(stdin);
  }
  if (hasFlag(command, "-t", "--list")) return unknown();
  const content = unknown(tainted("archive", "file"), ...command.operands.map((path) => out.read(path, command.scope)));
  if (hasFlag(command, "--remove-files")) {
    for (const path of command.operands) out.delete(path, command.scope, { recursive: true });
  }
  out.write(archive, given.scope, content);
  return archive.text === "-" ? content : EMPTY;
};

export const readPatch: Reader = (given) => {
  const command = inFolder(given);
  const { out, scope, stdin, operands } = command;
  const files = withRole(command, "read").map((path) => out.read(path, scope));
  const patch = files[0] ?? stdin ?? joined(operands, "\n");
  const undoesDiff = hasFlag(command, "-R", "--reverse") && files.length === 0 && !isKnown(patch) &&
    !hasFlag(command, "--cached");
  if (undoesDiff) out.rule(ruleNamed("git.restore"));
  if (!hasFlag(command, "--check", "--dry-run", "--stat")) recordPatch(out.loaded(patch).text, scope, out);
  return unknown();
};

/** A sed script can also write a file (`w`) or run a command (`e`). */
export const readSed: Reader = (command) => {
  const { out, scope, shell, operands } = command;
  // BSD sed takes the backup suffix as a word of its own.
  const paths = operands.filter(({ text }) => text !== "");
  const script = (flagValue(command, "-e", "--expression", "-f", "--file") ?? paths.shift())?.text ?? "";
  const [, letter, rest] = /^(?:[\d,$]*|s\/[^/]*\/[^/]*\/g?) ?([wre]) (.+)$/.exec(script.slice(0, 2000)) ?? [];
  if (letter === "w") out.write(literal(rest), scope);
  if (letter === "r") out.read(literal(rest), scope);
  if (letter === "e") shell.machine.evaluate(literal(rest), scope);
  const role = hasFlag(command, "-i", "--in-place") ? "edit" : "read";
  return applyRoles({ ...command, operands: paths, program: { ...command.program, operands: [role] } });
};
