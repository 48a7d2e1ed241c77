/** What each policy file may hold. Every message completes "KEY …". */
import * as v from "valibot";
import { DIMENSIONS, ENFORCEMENTS, TONES } from "../core/policy.ts";
import { reason, REASON_CODES } from "../core/reasons.ts";
import { MODES, RISKS } from "../core/verdict.ts";
import { BUILT_IN_ROLES, MAX_MEMORY_SECONDS, roleOf, type Stated } from "./settings.ts";

export type Schema<T> = v.GenericSchema<unknown, T>;

function keys<T extends v.ObjectEntries>(entries: T) {
  const message = ({ expected }: v.StrictObjectIssue) =>
    expected === "never"
      ? `is not a known key. The keys here are ${Object.keys(entries).join(", ")}`
      : expected === "Object"
      ? "must hold `key: value` lines"
      : "is missing";
  const mapping = v.custom<unknown>((input) => !Array.isArray(input), "must hold `key: value` lines, not a list");
  return v.pipe(mapping, v.strictObject(entries, message));
}

function optionalKeys<T extends Record<string, v.GenericSchema>>(entries: T) {
  const optional = Object.entries(entries).map(([key, schema]) => [key, v.optional(schema)]);
  return keys(Object.fromEntries(optional) as { [K in keyof T]: v.OptionalSchema<T[K], undefined> });
}

function oneOf<const T extends string>(values: readonly T[], message = `must be one of ${values.join(", ")}`) {
  const spelled = (input: unknown) => values.find((value) => value.toLowerCase() === `${input}`.trim().toLowerCase());
  return v.pipe(v.unknown(), v.transform(spelled), v.picklist(values, message));
}

function numberIn(min: number, max: number, whole = true) {
  const message = `must be a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  const read = (input: unknown) => typeof input === "string" && /^\s*\d*\.?\d+\s*$/.test(input) ? Number(input) : input;
  const fits = (value: number) => value >= min && value <= max && (!whole || Number.isInteger(value));
  return v.pipe(v.unknown(), v.transform(read), v.number(message), v.check(fits, message));
}

/** A lone entry may stand for a list of one, unless it looks like several. */
function listOf<T>(entry: Schema<T>, several = /,|\s/): Schema<T[]> {
  const lone = (input: unknown) => !Array.isArray(input) && !(typeof input === "string" && several.test(input));
  const list = v.array(entry, "must be a list, with `- ` before each entry");
  return v.pipe(v.unknown(), v.transform((input) => lone(input) ? [input] : input), list);
}

const text = v.pipe(v.string("must be text: put it in quotes"), v.trim(), v.nonEmpty("must not be empty"));
const flag = v.pipe(
  oneOf(["true", "yes", "on", "false", "no", "off"], "must be true or false"),
  v.transform((word) => ["true", "yes", "on"].includes(word)),
);
/** A clone must not be able to stall the hook with a pattern that backtracks. */
const isBounded = (glob: string) => glob.length <= 500 && glob.split(/\*+|\{/).length <= 6;
const path = v.pipe(
  text,
  v.check(isBounded, "may have at most 5 wildcards and 500 characters"),
  v.check(
    (pattern) => !/^[!$%]|(^|[\\/])\.\.([\\/]|$)|, /.test(pattern),
    "must be one path, from the repo root, `/` or `~/`, without `!`, `..` or variables",
  ),
);
const host = v.pipe(
  text,
  v.transform((name) => name.replace(/^(\w+:\/\/)?(\*\.)?|\.?\/?$/g, "")),
  v.check(
    (name) => /^([^\s/@:*?#]+|\[[\da-f:]+\])$/i.test(name) && URL.canParse(`http://${name}`),
    "must be a host name such as api.example.com, with no port or path",
  ),
  v.transform((name) => new URL(`http://${name}`).hostname),
);
const remote = v.pipe(
  text,
  v.regex(/[:/]/, "must be a remote's URL, not its name"),
  v.check((url) => !/^(https?:\/\/[^/]*|\w+:\/\/[^/]*:[^/]*)@/i.test(url), "must not hold a user's credentials"),
);

const flags = listOf(v.pipe(text, v.startsWith("-", "must start with `-`")));
const match = keys({
  program: listOf(v.pipe(text, v.regex(/^[^\s/]+$/, "must be a program's bare name; the rest goes in subcommand"))),
  subcommand: v.optional(listOf(text, /,/)),
  anyFlag: v.optional(flags),
  noFlag: v.optional(flags),
  anyArgument: v.optional(listOf(text, /, /)),
  noArgument: v.optional(listOf(text, /, /)),
});
const usable = REASON_CODES.filter((code) => reason(code).layer === "floor" || reason(code).layer === "discretionary");
export const WRITTEN_RULE = v.pipe(
  keys({
    id: v.optional(v.pipe(text, v.regex(/^[\w.+-]+$/, "must be one word, such as team.no-deploy"))),
    match: listOf(match),
    verdict: v.optional(oneOf(["AUTH", "BLOCK"], "must be AUTH or BLOCK: a rule can only raise a verdict"), "AUTH"),
    risk: v.optional(oneOf(RISKS)),
    reason: v.optional(oneOf(usable, "must be a reason code for tool calls, such as destructive_command")),
    explanation: v.optional(text, "A rule in this repo's policy covers this command."),
    safer: v.optional(text),
    stop: v.optional(listOf(text, /\n/), []),
    pass: v.optional(listOf(text, /\n/), []),
  }),
  v.check(({ match }) => match.length > 0, "needs a match"),
  v.transform((rule) => {
    const [{ program, subcommand = [] }] = rule.match;
    const blocks = rule.verdict === "BLOCK";
    const risk = rule.risk ?? (blocks ? "high" : "medium");
    // An everyday question must be answerable without a factor, which `policy_source_sensitive` demands.
    const asks = risk === "high" || risk === "critical" ? "policy_source_sensitive" : "destructive_command";
    return {
      ...rule,
      id: rule.id ?? ["user", program[0], ...subcommand.slice(0, 1)].join(".").replace(/[^\w.+-]+/g, "-"),
      risk,
      reason: rule.reason ?? (blocks ? "policy_source_blocked" : asks),
    };
  }),
);

const exception = v.pipe(
  keys({ rule: text, path: v.optional(path), command: v.optional(text) }),
  v.check(({ path, command }) => (path === undefined) !== (command === undefined), "needs either a path or a command"),
);
const version = oneOf(["1"], "must be 1; a later format needs a newer Doberman");
const count = numberIn(1, Number.MAX_SAFE_INTEGER);

const POLICY_KEYS = {
  version,
  mode: oneOf(MODES),
  enforcement: oneOf(ENFORCEMENTS),
  enforcement_expires_at: numberIn(0, 99_999_999_999, false),
  enforcement_revert: oneOf(ENFORCEMENTS),
  preferences: optionalKeys(Object.fromEntries(DIMENSIONS.map((name) => [name, numberIn(0, 1, false)]))),
  default_role_enabled: flag,
  message_tone: oneOf(TONES),
  approval_memory_seconds: numberIn(0, MAX_MEMORY_SECONDS),
  egress_velocity_thresholds: optionalKeys({ burst: count, volume_bytes: count, fanout: count }),
  commands: listOf(v.pipe(WRITTEN_RULE, v.transform(({ stop: _stop, pass: _pass, ...rule }) => rule))),
  protected_paths: listOf(path),
  sensitive_paths: listOf(path),
  protected_branches: listOf(text),
  trusted_hosts: listOf(host),
  trusted_remotes: listOf(remote),
  exceptions: listOf(exception),
  // A checklist for people, which no rule reads.
  items: v.array(v.unknown(), "must be a list"),
};

export const POLICIES: Schema<Stated> = v.pipe(
  optionalKeys(POLICY_KEYS),
  v.transform(({ version: _version, items: _items, ...stated }) => stated),
);

export const EXAMPLES = v.object({ commands: v.optional(listOf(WRITTEN_RULE), []) });

/** Only what `globsOf` could have made of a `path`. */
const globs = v.array(v.pipe(
  text,
  v.check((glob) => {
    const written = glob.replace(/^\*\/\*\*\/|\/\*\*$|\\[()+|]/g, "");
    return isBounded(written) && !/[\\()+|]/.test(written);
  }),
));
/** Settings that Doberman recorded, but that this user's key does not vouch for. */
export const RECORDED: Schema<Stated> = optionalKeys({
  ...POLICY_KEYS,
  enforcement_expires_at: v.nullable(POLICY_KEYS.enforcement_expires_at),
  roles: v.array(v.object({ name: text, allowed: globs, suspicious: globs, blocked: globs })),
});

export const TEAM: Schema<Stated> = v.pipe(
  optionalKeys({ version, blocked: listOf(path), sensitive: listOf(path) }),
  v.transform(({ blocked, sensitive }) => ({ protected_paths: blocked, sensitive_paths: sensitive })),
);

export const ROLE: Schema<Stated> = v.pipe(
  v.unknown(),
  v.transform((input) => typeof input === "string" ? { role: input } : input),
  optionalKeys({
    version,
    role: oneOf(Object.keys(BUILT_IN_ROLES)),
    name: text,
    description: text,
    allowed: listOf(path),
    suspicious: listOf(path),
    blocked: listOf(path),
    protected_branches: listOf(text),
  }),
  v.check(
    ({ name, role, allowed, suspicious, blocked }) => !name || Boolean(role ?? allowed ?? suspicious ?? blocked),
    "has only a name. Write `role: NAME` for a built-in role, or add `allowed`",
  ),
  v.transform(({ role, name = role ?? "custom", protected_branches, ...own }) => {
    const isRole = role ?? own.allowed ?? own.suspicious ?? own.blocked;
    return { protected_branches, roles: isRole ? [roleOf(name, role ? BUILT_IN_ROLES[role] : {}, own)] : [] };
  }),
);

/** The value, or the path of keys to the first fault and what is wrong there. */
export function validate<T>(schema: Schema<T>, input: unknown): { value: T } | { at: unknown[]; fault: string } {
  const { success, output, issues } = v.safeParse(schema, input, { abortEarly: true });
  return success ? { value: output } : { at: issues[0].path?.map(({ key }) => key) ?? [], fault: issues[0].message };
}
