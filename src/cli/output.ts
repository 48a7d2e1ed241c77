import { writeAll } from "../app/streams.ts";
import { stableJson } from "../core/text.ts";
import type { Verdict } from "../core/verdict.ts";

const coloured = !Deno.noColor && Deno.stdout.isTerminal();
const style = (code: number) => (text: string): string => coloured ? `\x1b[${code}m${text}\x1b[0m` : text;

export const [bold, dim, red, green, yellow, cyan] = [1, 2, 31, 32, 33, 36].map(style);

export function paintVerdict(verdict: Verdict, text: string = verdict): string {
  return { PASS: green, AUTH: yellow, BLOCK: red }[verdict](text);
}

/** Ends the process quietly once nobody reads, as after `| head`. */
export function print(text = ""): void {
  try {
    writeAll(Deno.stdout, text + "\n");
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw error;
  }
}

export function printJson(value: unknown): void {
  print(stableJson(value));
}

export function report(level: "error" | "warning" | "note", text: string): void {
  console.error("%s: %s", level, text);
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) report("warning", warning);
}

/** Aligns columns. Cells may be coloured. */
export function table(rows: readonly (readonly string[])[], indent = ""): string {
  // deno-lint-ignore no-control-regex
  const width = (cell = "") => cell.replace(/\x1b\[\d+m/g, "").length;
  const widths = (rows[0] ?? []).map((_, column) => rows.reduce((most, row) => Math.max(most, width(row[column])), 0));
  const line = (row: readonly string[]) => row.map((cell, column) => cell + " ".repeat(widths[column] - width(cell)));
  return rows.map((row) => indent + line(row).join("  ").trimEnd()).join("\n");
}
