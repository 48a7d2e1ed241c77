import { UsageError } from "../core/errors.ts";
import type { Invocation } from "./command.ts";

/** Undefined if the option was not given. */
export function countOption(options: Invocation["options"], name: string, least = 0): number | undefined {
  const given = options[name];
  if (given === undefined) return undefined;
  if (/^\d{1,15}$/.test(String(given)) && Number(given) >= least) return Number(given);
  throw new UsageError(`--${name} takes a whole number of ${least} or more.`);
}
