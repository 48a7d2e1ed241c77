import { ruleNamed } from "../../policy/programs.ts";
import { subshell } from "../../shell/scope.ts";
import { EMPTY, isKnown, literal, split, UNKNOWN, unknown, type Value, withText } from "../../shell/value.ts";
import { flagValue, hasFlag } from "../arguments.ts";
import { type Command, inFolder, recordUnreadable, variablesLike } from "../command.ts";
import { destinationOf, IMPLIED } from "../destination.ts";
import { applyRoles } from "../roles.ts";

const PROTECTED_BRANCHES = ["main", "master", "release", "develop"];
const NETWORK = ["push", "pull", "fetch", "clone", "ls-remote"];
const DISCARDS = ["reset", "clean", "push", "checkout", "restore", "switch"];

/** The value that the command line or the call's variables give a setting. */
function setting(key: string, command: Command): string | undefined {
  const { flags, scope } = command;
  const variable = (name: string) => scope.variables[name]?.[0]?.text ?? UNKNOWN;
  const given = [
    ...variablesLike(/^GIT_CONFIG_KEY_/, command).map((name) =>
      `${variable(name)}=${variable(name.replace("KEY", "VALUE"))}`
    ),
    ...scope.variables.GIT_CONFIG_PARAMETERS
      ? variable("GIT_CONFIG_PARAMETERS").split("' '").map((one) => one.replaceAll("'", ""))
      : [],
    ...(flags.get("--config-env") ?? []).map(({ text }) => text.replace(/=(\w+)$/, (_, name) => `=${variable(name)}`)),
    ...(flags.get("-c") ?? []).map(({ text }) => text),
  ];
  return given.findLast((one) => one.toLowerCase().startsWith(`${key.toLowerCase()}=`))?.slice(key.length + 1);
}

function runAlias(command: Command): Value {
  const { operands: [name], args, scope, shell, out, stdin } = command;
  const running = `git ${name.text}`;
  const configured = () =>
    out.world.git(inFolder(command).scope.cwd, ["config", "--get", `alias.${name.text}`])?.trim();
  const alias = isKnown(name) ? setting(`alias.${name.text}`, command) ?? configured() : UNKNOWN;
  if (alias === UNKNOWN) recordUnreadable(command);
  if (!alias || alias === UNKNOWN || scope.running.includes(running)) return unknown();
  const child = subshell(scope, { running: [...scope.running, running] });
  const [before, after] = [args.slice(0, args.indexOf(name)), args.slice(args.indexOf(name) + 1)];
  child.variables["@"] = after;
  return alias.startsWith("!")
    ? shell.source(`${alias.slice(1)} "$@"`, child, stdin)
    : shell.command([literal("git"), ...before, ...split(literal(alias)), ...after], child, stdin);
}

function recordPush(command: Command): void {
  const { operands, out } = command;
  const isProtected = (name: string) => [...PROTECTED_BRANCHES, ...out.policy.protectedBranches].includes(name);
  for (const { text } of operands.slice(1)) {
    const forced = hasFlag(command, "-f", "--force", "--force-with-lease", "-d", "--delete") || /^[+:]|:\+/.test(text);
    const branch = text.replace(/^.*:/, "").replace(/^\+?(refs\/)?(heads\/)?/, "");
    if (forced) out.rule(ruleNamed(isProtected(branch) ? "git.rewrite-protected" : "git.force-push"));
  }
}

function recordRemote(command: Command): void {
  const { operands: [named], out, scope, subcommand: [verb] } = command;
  if (named && /^(\.{0,2}\/|\.{1,2}$|file:)/.test(named.text)) return;
  const isUrl = named && (verb === "clone" || /[:\uffff]/.test(named.text));
  const lookUp = (args: string[]) => out.world.git(scope.cwd, args)?.trim();
  // Left to itself git may pick any remote, so an unnamed one is known only if there is no other.
  const trusted = () =>
    lookUp([
      "remote",
      "get-url",
      ...verb === "push" ? ["--push", "--all"] : [],
      "--",
      named?.text ?? lookUp(["remote"]) ?? "",
    ]);
  const redirected = command.flags.has("-c") || hasFlag(command, "--all", "--repo", "--git-dir", "--multiple") ||
    variablesLike(/^GIT_(CONFIG|SSH|DIR|PROXY)|_proxy$/i, command).length > 0 ||
    out.effects.some((effect) => effect.kind === "execute" && effect.program === "git remote");
  const remote = redirected || out.policy.trustedRemotes.length === 0 ? undefined : isUrl ? named.text : trusted();
  out.send({
    channel: "git",
    destination: isUrl ? destinationOf(named.text) : IMPLIED,
    upload: verb === "push",
    remote,
  }, ...command.operands);
}

/** Commands that reach a remote only with some of their arguments. */
function recordNestedRemote(command: Command): void {
  const nested = `${command.subcommand[0]} ${command.operands[0]?.text}`;
  const updatesSubmodules = nested.startsWith("submodule ") && hasFlag(command, "--remote");
  if (updatesSubmodules || /^(remote update|subtree (push|pull|add))$/.test(nested)) {
    command.out.send({ channel: "git", destination: IMPLIED, upload: nested === "subtree push" });
  }
}

/** Taking files from another commit writes them. */
function recordCheckout(command: Command): void {
  const { subcommand: [verb], operands, out, scope } = command;
  const source = verb === "restore" ? flagValue(command, "-s", "--source") : operands.length > 1 && operands[0];
  if (!source || source.text === "HEAD" || command.dashes === 0) return;
  for (const path of operands) if (path !== source) out.write(path, scope);
}

/** For `mv` and `rm`. Git keeps the content, so only the paths matter. */
function recordMove({ subcommand: [verb], operands, out, scope }: Command): void {
  const [from, to] = verb === "mv" ? [operands.slice(0, -1), operands.at(-1)!] : [operands];
  for (const path of from.filter(({ text }) => text !== ".")) {
    out.delete(path, scope, { recursive: false, moved: true });
    if (to) out.write(out.into(to, path, scope), scope);
  }
}

function readBlobs({ operands, out, scope }: Command): Value[] {
  return operands.filter(({ text }) => /^[^:]*:[^/]/.test(text))
    .map((blob) => out.read(withText(blob, blob.text.replace(/^[^:]*:/, "")), { ...scope, remote: true }));
}

/** What git's entries and rules leave out: aliases, remotes, refspecs, and settings that run a command. */
export function readGit(given: Command): Value {
  const command = inFolder(given);
  const { subcommand: [verb], operands, out, scope, shell } = command;
  if (!verb) return operands.length > 0 ? runAlias(given) : EMPTY;
  if (hasFlag(command, "--help", "-h")) return EMPTY;
  for (const key of ["core.pager", "core.editor", "core.sshCommand", "core.fsmonitor"]) {
    const code = setting(key, command);
    if (code) shell.machine.evaluate(literal(code), subshell(scope));
  }
  if (DISCARDS.includes(verb) && [...command.flags.keys()].some((flag) => flag.includes(UNKNOWN))) {
    recordUnreadable(command);
  }
  if (verb === "push" && !hasFlag(command, "-n", "--dry-run")) recordPush(command);
  if (NETWORK.includes(verb)) recordRemote(command);
  if (["remote", "subtree", "submodule"].includes(verb)) recordNestedRemote(command);
  if (verb === "restore" || verb === "checkout") recordCheckout(command);
  if (verb === "remote" || verb === "config") out.execute("git remote");
  if (verb === "rev-parse" && hasFlag(command, "--show-toplevel") && scope.cwd.startsWith(out.world.place.root)) {
    return literal(out.world.place.root);
  }
  if (verb === "mv" || (verb === "rm" && !hasFlag(command, "--cached", "-n", "--dry-run"))) recordMove(command);
  const shown = verb === "show" || verb === "cat-file" ? readBlobs(command) : [];
  const output = flagValue(command, "--output");
  if (output) out.write(output, scope);
  applyRoles(given);
  return { ...unknown(...shown), committed: shown.length > 0 };
}
