import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { keepPermissions } from "../app/permissions.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import type { Command, Invocation } from "./command.ts";
import { report } from "./output.ts";
import { COMMANDS } from "./registry.ts";

function invocationOf(command: Command, args: string[]): Invocation {
  const options = Object.entries({ path: { short: "p", value: "DIR", multiple: false }, ...command.options }).map((
    [name, { short, value, multiple = false }],
  ) => [name, { type: value ? "string" : "boolean", multiple, ...(short && { short }) }]);
  try {
    const { values, positionals } = parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true });
    const given = values as Invocation["options"];
    return { operands: positionals, options: given, path: resolve(String(given.path ?? ".")) };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export async function main(args: string[]): Promise<number> {
  try {
    const command = COMMANDS.find(({ name }) => name === args.slice(0, 2).join(" ")) ??
      COMMANDS.find(({ name }) => name === args[0]);
    if (!command) throw new UsageError("No such command.");
    const invocation = invocationOf(command, args.slice(command.name.split(" ").length));
    const handler = await command.load();
    keepPermissions(command.needs);
    return await handler(invocation) ?? 0;
  } catch (error) {
    report("error", messageOf(error));
    return error instanceof UsageError ? 2 : 1;
  }
}
