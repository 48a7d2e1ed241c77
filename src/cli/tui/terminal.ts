import process from "node:process";

/** The alternate screen, with no cursor and no wrapping, and with pastes marked. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

// deno-lint-ignore no-control-regex
const KEY = /\x1b\[[\d;]*[~A-Za-z]|\x1bO.|./gsu;
const KEY_NAMES: Record<string, string> = {
  "\x1b[A": "up",
  "\x1b[B": "down",
  "\x1b[H": "home",
  "\x1b[F": "end",
  "\x1b[1~": "home",
  "\x1b[4~": "end",
  "\x1b[5~": "pageup",
  "\x1b[6~": "pagedown",
  "\x1b": "escape",
  "\r": "enter",
  "\t": "tab",
  "\x7f": "backspace",
  "\b": "backspace",
  "\x03": "interrupt",
};

/** What is on the screen. */
let drawn: readonly string[] = [];

/** A new pseudo-terminal can have no size yet. */
export function size(): [columns: number, rows: number] {
  const { columns, rows } = Deno.consoleSize();
  return [columns || 80, rows || 24];
}

/** Takes over the terminal until the process ends, however it ends. */
export function takeTerminal(onResize: () => void): void {
  for (const ending of ["unload", "error", "unhandledrejection"]) {
    addEventListener(ending, () => {
      process.stdout.write(LEAVE);
      Deno.stdin.setRaw(false);
    });
  }
  Deno.stdin.setRaw(true);
  process.stdout.write(ENTER);
  // Windows has no signal for this; there the next refresh fits the new size.
  if (Deno.build.os === "windows") return;
  Deno.addSignalListener("SIGWINCH", () => {
    drawn = [];
    onResize();
  });
}

/** Writes only the lines that changed, so that nothing flickers and a selection stays. */
export function draw(lines: readonly string[]): void {
  process.stdout.write(lines.map((line, row) => line === drawn[row] ? "" : `\x1b[${row + 1}H\x1b[2K${line}`).join(""));
  drawn = lines;
}

/** A key is a character or one of KEY_NAMES. */
export async function* keys(): AsyncGenerator<{ key: string; pasted: boolean }> {
  let pasted = false;
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    for (const [key] of text.matchAll(KEY)) {
      if (key === PASTE_START || key === PASTE_END) pasted = key === PASTE_START;
      else yield { key: KEY_NAMES[key.replace("\x1bO", "\x1b[")] ?? key, pasted };
    }
  }
}
