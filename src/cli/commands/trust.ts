/** The ways out of a false alarm. Each is an entry in policies.yaml that a guardrail reads. */
import { resolve } from "node:path";
import { openWorld } from "../../app/world.ts";
import { below } from "../../core/canonical.ts";
import { DobermanError, UsageError } from "../../core/errors.ts";
import type { Exception } from "../../core/policy.ts";
import { printable } from "../../core/text.ts";
import { maskSecrets } from "../../detect/secrets.ts";
import { assess } from "../../app/assess-policy.ts";
import { peekPolicy } from "../../app/policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { decide } from "../../engine/decide.ts";
import type { Edit } from "../../policy/document.ts";
import type { Handler, Invocation } from "../command.ts";
import { print, printJson, table } from "../output.ts";
import { change } from "./dials.ts";

/** By URL, since an agent can point a name elsewhere. */
function remoteUrl(path: string, nameOrUrl: string): string {
  const { git, place } = openWorld(path);
  return git(place.root, ["remote", "get-url", "--", nameOrUrl])?.trim() ?? nameOrUrl;
}

/** From the repo root, whichever folder the user stands in. A pattern that starts with `*` or `~` is already so. */
function rooted(path: string, pattern: string): string {
  if (/^[*~]/.test(pattern)) return pattern;
  const { place, files } = openWorld(path);
  const absolute = resolve(files.realPath(path) ?? path, pattern);
  const relative = below(place.root, absolute);
  return relative === null ? absolute : relative || ".";
}

/** Excepts the rules that ask about a call today, or only the one that `--rule` names. */
async function except(
  invocation: Invocation,
  subject: Omit<Exception, "rule">,
  tool: string,
  input: Record<string, string>,
) {
  const { path, options } = invocation;
  const { policy } = await peekPolicy(await openWorkspace(path));
  const { decision } = await decide({ tool, input, cwd: path }, { world: openWorld(path), policy, now: Date.now() });
  if (decision.verdict === "BLOCK" && (subject.command || !options.rule)) {
    throw new DobermanError(`That is a BLOCK (${decision.rules.join(", ")}), and no exception lifts a BLOCK.`);
  }
  const rules = options.rule ? [`${options.rule}`] : decision.rules;
  if (rules.length === 0) {
    throw new DobermanError("No rule asks about that just now. Name the one that did with --rule ID.");
  }
  await change(invocation, rules.map((rule) => ({ key: "exceptions", add: { rule, ...subject } })));
}

export const host: Handler = (invocation) =>
  change(invocation, [{ key: "trusted_hosts", add: invocation.operands[0] }]);

export const remote: Handler = (invocation) =>
  change(invocation, [{ key: "trusted_remotes", add: remoteUrl(invocation.path, invocation.operands[0]) }]);

export const path: Handler = (invocation) => {
  const [pattern] = invocation.operands;
  const example = pattern.replace(/\*+/g, "x").replace(/\/$/, "/x");
  return except(invocation, { path: rooted(invocation.path, pattern) }, "Write", { file_path: example, content: "" });
};

export const command: Handler = (invocation) => {
  const command = invocation.operands.join(" ").trim();
  if (maskSecrets(command) !== command) {
    throw new UsageError("That command holds a secret, which no policy file should.");
  }
  return except(invocation, { command }, "Bash", { command });
};

async function trusted(path: string): Promise<{ kind: string; value: string; rule?: string; revoke: Edit }[]> {
  const { settings } = await assess(await openWorkspace(path));
  const entry = (kind: string, key: string) => (value: string) => ({ kind, value, revoke: { key, remove: value } });
  return [
    ...settings.trusted_hosts.map(entry("host", "trusted_hosts")),
    ...settings.trusted_remotes.map(entry("remote", "trusted_remotes")),
    ...settings.exceptions.map((exception) => ({
      kind: exception.path ? "path" : "command",
      value: exception.path ?? exception.command!,
      rule: exception.rule,
      revoke: { key: "exceptions", remove: exception },
    })),
  ];
}

export const list: Handler = async ({ path, options }) => {
  const entries = (await trusted(path)).map(({ revoke: _, ...entry }) => entry);
  if (options.json) return printJson(entries);
  const rows = entries.map(({ kind, value, rule = "" }) => [kind, printable(value), printable(rule)]);
  print(table(rows) || "Nothing is trusted beyond the defaults.");
};

export const remove: Handler = async (invocation) => {
  const { path, operands } = invocation;
  const given = operands.join(" ").trim();
  const spellings = [given, given.toLowerCase(), remoteUrl(path, given), rooted(path, given)];
  const entries = (await trusted(path)).filter(({ value }) => spellings.includes(value));
  if (entries.length === 0) {
    throw new DobermanError(`"${printable(given)}" is not trusted. \`doberman trust list\` shows what is.`);
  }
  await change(invocation, entries.map(({ revoke }) => revoke));
};
