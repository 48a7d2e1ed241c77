import process from "node:process";
import { createInterface } from "node:readline";
import type { Factor } from "../auth/factors.ts";
import { NEEDS_TERMINAL, type Prompter } from "../auth/gate.ts";
import { DobermanError } from "../core/errors.ts";

export function isTerminal(): boolean {
  return Deno.stdin.isTerminal();
}

/** Lines that came in one piece with the last answer, as when pasted. They may give a secret, but never a yes. */
let typedAhead: string[] = [];

/** One typed line. Ctrl-C, Ctrl-D and an abort give the empty line. */
export function askLine(prompt: string, { hidden = false, signal }: { hidden?: boolean; signal?: AbortSignal } = {}) {
  if (!isTerminal()) throw new DobermanError(NEEDS_TERMINAL);
  if (hidden && typedAhead.length > 0) {
    process.stderr.write(`${prompt}\n`);
    return Promise.resolve(typedAhead.shift()!);
  }
  typedAhead = [];
  // Without an output nothing is echoed. Raw mode starts here, before the prompt invites anyone to type.
  const reader = createInterface({
    input: process.stdin,
    output: hidden ? undefined : process.stderr,
    terminal: true,
    prompt,
    signal,
  });
  if (hidden) process.stderr.write(prompt);
  else reader.prompt();
  return new Promise<string>((resolve) => {
    let answer: string | undefined;
    reader.on("line", (line) => {
      // What else has arrived is still read, but not shown.
      Object.assign(reader, { output: null });
      if (answer === undefined) queueMicrotask(() => reader.close());
      else if (line) typedAhead.push(line);
      answer ??= line;
    }).on("close", () => {
      if (hidden || answer === undefined) process.stderr.write("\n");
      resolve(answer ?? "");
    });
  });
}

/** The question may span lines; its last one carries the `[y/N]`. */
export async function confirm(question: string, signal?: AbortSignal): Promise<boolean> {
  const lastLine = question.lastIndexOf("\n") + 1;
  process.stderr.write(question.slice(0, lastLine));
  return /^y(es)?$/i.test((await askLine(`${question.slice(lastLine)} [y/N] `, { signal })).trim());
}

export function askSecret(prompt: string): Promise<string> {
  return askLine(prompt, { hidden: true });
}

export function askFactor(kind: Factor): Promise<string> {
  return askSecret(kind === "totp" ? "Authenticator code: " : "Doberman password: ");
}

export const terminalPrompter: Prompter = { isPresent: isTerminal, confirm, askFactor };
