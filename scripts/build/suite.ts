import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

export interface Tally {
  passed: number;
  failed: number;
}

export function testFiles(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".test.ts")).map((name) => join(folder, name)).sort();
}

/** Runs `deno test`. A run that dies without naming a failed test counts as one failure. */
export async function runTests(files: string[], { flags = ["--parallel"], env = {} } = {}): Promise<Tally> {
  const report = `build/junit-${Deno.pid}.xml`;
  Deno.writeTextFileSync(report, "");
  const args = ["test", "--allow-all", "--no-check", `--junit-path=${report}`, ...flags, ...files];
  const { success } = await new Deno.Command(Deno.execPath(), { args, env, stdin: "null" }).spawn().status;
  const xml = readFileSync(report, "utf8");
  rmSync(report);
  const count = (tag: RegExp) => xml.match(tag)?.length ?? 0;
  const failed = count(/<(failure|error)\b/g);
  return { passed: count(/<testcase\b/g) - count(/<skipped\b/g) - failed, failed: success ? 0 : failed || 1 };
}

/** Prints the closing line and exits, with 1 if any test failed. */
export function conclude(tallies: Tally[]): never {
  const sum = (key: keyof Tally) => tallies.reduce((total, tally) => total + tally[key], 0);
  console.log(`${sum("passed")} passed, ${sum("failed")} failed`);
  Deno.exit(sum("failed") ? 1 : 0);
}
