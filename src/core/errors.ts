/** A failure that a user can act on. The message names the cause and the next step. */
export class DobermanError extends Error {}

/** Bad input; nothing was touched. The command line exits with 2. */
export class UsageError extends DobermanError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
