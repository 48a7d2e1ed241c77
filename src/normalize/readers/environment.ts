import { joined, literal, split, tainted, unknown } from "../../shell/value.ts";
import { flagValue, hasFlag } from "../arguments.ts";
import type { Reader } from "../command.ts";
import { applyRoles } from "../roles.ts";

const MAY_NAME_A_SECRET =
  /key|tok|sec|pass|cred|auth|aws|api|url|dsn|git|npm|openai|anthropic|stripe|\.|(^|\|)\W*\w?\W*(\||$)/i;

export const readEnv: Reader = (command) => {
  const { operands, shell, scope, stdin } = command;
  const words = flagValue(command, "-S", "--split-string");
  if (words) {
    return shell.command(
      [literal("env"), ...split({ ...words, text: words.text.replace(/['"]/g, "") }), ...operands],
      scope,
      stdin,
    );
  }
  const runsNothing = operands.every(({ text }) => /^\w+=/.test(text));
  return runsNothing && !hasFlag(command, "-i", "--help", "--version") ? tainted("environment") : undefined;
};

export const readPrintenv: Reader = ({ operands, shell }) => {
  const values = joined(operands.map(({ text }) => shell.machine.inherited(text)));
  return operands.length === 0 ? tainted("environment") : values.origins.length > 0 ? tainted("secret") : values;
};

/** Picking a few harmless names out of the environment is no dump of it. */
export const readGrep: Reader = (command) => {
  const { stdin, operands } = command;
  const output = applyRoles(command);
  if (!stdin?.origins.includes("environment")) return output;
  const pattern = flagValue(command, "-e", "--regexp") ?? operands[0];
  const narrow = pattern && !MAY_NAME_A_SECRET.test(pattern.text) && !hasFlag(command, "-v", "-A", "-B", "-C");
  return narrow || hasFlag(command, "-q", "-c") ? unknown() : output;
};

/** jq can print the environment, and names a variable before each file that it loads into one. */
export const readJq: Reader = (command) => {
  const { args, out, scope } = command;
  const loaded = args.filter((_, n) => /^--(raw|slurp)file$/.test(args[n - 2]?.text));
  const values = args.filter((_, n) => /^--arg(json)?$/.test(args[n - 2]?.text));
  const operands = command.operands.filter((operand) => !loaded.includes(operand) && !values.includes(operand));
  const dumps = /(^|[\s|(])(env|\$ENV)\s*($|[|)])/.test(operands[0]?.text ?? "");
  return unknown(
    applyRoles({ ...command, operands }),
    ...loaded.map((path) => out.read(path, scope)),
    dumps ? tainted("environment") : undefined,
  );
};
