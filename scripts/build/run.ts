import { join } from "node:path";

const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? "build";
export const CACHE = join(Deno.env.get("XDG_CACHE_HOME") ?? join(home, ".cache"), "doberman-build");

/** Ends the script with a message and no stack trace. */
export function fail(message: string): never {
  console.error(`error: ${message}`);
  Deno.exit(1);
}

/** Runs a program on this terminal and ends the script if it fails. */
export async function run(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<void> {
  const { success } = await new Deno.Command(program, { args, ...options }).spawn().status;
  if (!success) fail(`${program} ${args[0]} failed.`);
}
