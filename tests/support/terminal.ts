import { TOTP } from "otpauth";
import { DOBERMAN } from "./sandbox.ts";

export const PASSWORD = "correct horse battery";
export const YES = ["[y/N]", "y"];
export const GIVE_PASSWORD = ["password", PASSWORD];

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Starts the executable in a real pseudo-terminal. `output` holds everything that the terminal showed. */
export function openTerminal(box, args, { cwd = box.repo, env = {}, columns = 120, rows = 40 } = {}) {
  const command = `stty cols ${columns} rows ${rows}; exec ${[DOBERMAN, ...args].map(quoted).join(" ")}`;
  const child = new Deno.Command("script", {
    args: Deno.build.os === "darwin" ? ["-q", "/dev/null", "sh", "-c", command] : ["-qec", command, "/dev/null"],
    cwd,
    env: { ...box.env, ...env },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const keys = child.stdin.getWriter();
  const watchdog = setTimeout(() => child.kill("SIGKILL"), 60_000);
  let [seen, closed, wake] = [0, false, () => {}];

  const terminal = {
    output: "",
    /** Waits for text, or a match of a pattern, after whatever was waited for last. */
    async waitFor(marker) {
      for (;;) {
        const rest = terminal.output.slice(seen);
        const found = typeof marker === "string" ? rest.includes(marker) && marker : marker.exec(rest)?.[0];
        if (found) return seen += rest.indexOf(found) + found.length, found;
        if (closed) throw new Error(`The terminal closed without showing ${marker}:\n${terminal.output}`);
        await new Promise((resolve) => wake = resolve);
      }
    },
    type: (text) => keys.write(new TextEncoder().encode(text)),
    /** Waits for the program to end. */
    async finish() {
      const [{ code }] = await Promise.all([child.status, reading]);
      clearTimeout(watchdog);
      await keys.close().catch(() => {});
      return { code, output: terminal.output };
    },
    kill() {
      if (!closed) child.kill("SIGKILL");
      return terminal.finish();
    },
  };
  const reading = (async () => {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      terminal.output += text;
      wake();
    }
    closed = true;
    wake();
  })();
  return terminal;
}

/** Runs a command, answering each `[marker, line]` in turn. A line may be a function of the output so far. */
export async function inTerminal(box, args, answers = [], { enter = "\r", ...options } = {}) {
  const terminal = openTerminal(box, args, options);
  for (const [marker, line] of answers) {
    await terminal.waitFor(marker);
    await terminal.type((typeof line === "function" ? await line(terminal.output) : line) + enter);
  }
  return terminal.finish();
}

export function enrolPassword(box, options) {
  return inTerminal(box, ["password", "set"], [GIVE_PASSWORD, GIVE_PASSWORD], options);
}

/**
 * Returns `code(steps)`, the code that many 30-second steps from now. Enrolling uses up step 0, so `code(1)` is the
 * one that passes. `first` answers the prompt for an existing factor.
 */
export async function enrolTotp(box, first = []) {
  let secret;
  const code = (steps) => new TOTP({ secret }).generate({ timestamp: Date.now() + steps * 30_000 });
  const scan = (output) => (secret = /secret=(\w+)/.exec(output)[1], code(0));
  const result = await inTerminal(box, ["2fa", "setup"], [...first, ["code", scan]]);
  if (result.code !== 0) throw new Error(result.output);
  return code;
}

/** Runs a gated command with a yes and the password. */
export function throughGate(box, args, options) {
  return inTerminal(box, args, [YES, GIVE_PASSWORD], options);
}
