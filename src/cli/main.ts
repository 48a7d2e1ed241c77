import { keepPermissions } from "../app/permissions.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { report } from "./output.ts";
import { parseCommandLine } from "./parse.ts";

export async function main(args: string[]): Promise<number> {
  try {
    const { command, invocation } = parseCommandLine(args);
    const handler = await command.load();
    keepPermissions(command.needs);
    return await handler(invocation) ?? 0;
  } catch (error) {
    report("error", printable(messageOf(error)));
    return error instanceof UsageError ? 2 : 1;
  }
}
