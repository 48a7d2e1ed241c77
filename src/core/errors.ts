/** A failure that a user can act on. The message names the cause and the next step. */
export class DobermanError extends Error {}

/** Bad input; nothing was touched. The command line exits with 2. */
export class UsageError extends DobermanError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A file error's message without the system's code and the path, for a sentence that names the file itself. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error.*/s, "");
}
