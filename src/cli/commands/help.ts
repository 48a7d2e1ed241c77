import { type Command, COMMON_OPTIONS, type Handler } from "../command.ts";
import { bold, cyan, print, table } from "../output.ts";
import { unknownCommand } from "../parse.ts";
import { COMMANDS, commandsUnder, GROUPS } from "../registry.ts";
import { MAX_CHOICES_SHOWN } from "../suggest.ts";

const FIRST_STEPS = [
  ["doberman demo", "See what it stops"],
  ["doberman replay", "See what it would have made of your past sessions"],
  ["doberman setup", "Guard the agents on this machine"],
  ["doberman help COMMAND", "Options and examples"],
];

const EXIT_CODES = "0 done, 1 refused or failed, 2 bad input (nothing was touched), 3 setup left a manual step";

function section(title: string, body: string): string[] {
  return body ? [`${bold(title)}\n${body}`] : [];
}

function listing(commands: readonly Command[], width = 0): string {
  return table(commands.map(({ name, summary }) => [cyan(name.padEnd(width)), summary]), "  ");
}

function overview(): string[] {
  const width = Math.max(...COMMANDS.map(({ name }) => name.length));
  return [
    "Doberman guards an AI coding agent's tools: each call passes, waits for your approval, or is blocked.",
    `${bold("Usage:")} doberman COMMAND [OPTIONS]`,
    ...Object.entries(GROUPS).flatMap(([title, commands]) => section(title, listing(commands, width))),
    ...section("Examples", table(FIRST_STEPS, "  ")),
    `${bold("Exit codes:")} ${EXIT_CODES}`,
  ];
}

function manual({ name, summary, operands, choices, options, examples = [] }: Command): string[] {
  const rows = Object.entries({ ...options, ...COMMON_OPTIONS }).map(([long, { short, value, help, choices }]) => [
    cyan(`${short ? `-${short},` : "   "} --${long}${value ? ` ${value}` : ""}`),
    choices && choices.length <= MAX_CHOICES_SHOWN ? `${help} (${choices.join(", ")})` : help,
  ]);
  return [
    summary,
    `${bold("Usage:")} doberman ${name} [OPTIONS] ${operands ?? ""}`.trimEnd(),
    ...section("Values", choices && choices.length <= MAX_CHOICES_SHOWN ? `  ${choices.join(", ")}` : ""),
    ...section("Options", table(rows, "  ")),
    ...section("Examples", examples.map((example) => `  ${example}`).join("\n")),
  ];
}

export const help: Handler = ({ operands }) => {
  if (operands.length === 0) return print(overview().join("\n\n"));
  const topic = operands.join(" ");
  const commands = commandsUnder(topic);
  if (commands.length === 0) throw unknownCommand(operands);
  const command = commands.find(({ name }) => name === topic);
  const head = command ? manual(command) : [`${bold("Usage:")} doberman ${topic} COMMAND [OPTIONS]`];
  print([...head, ...section("Commands", listing(commands.filter((other) => other !== command)))].join("\n\n"));
};
