/** Runs sample hook calls to find out which statements are needed together. A poor plan costs only time. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PERMISSION_FLAGS } from "../../../src/app/permission-flags.ts";
import { claude } from "../../../src/hosts/adapters/claude.ts";
import { fail } from "../run.ts";
import type { Statement } from "./link.ts";
import { pack, type Plan } from "./pack.ts";
import { writeProgram } from "./program.ts";

const WORK = "build/samples";

const call = (tool_name: string, tool_input: object) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });
const bash = (command: string) => call("Bash", { command });
const FOLDER_VARIABLES = ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "LOCALAPPDATA"];
const CODE = `export const maxRetries = 3;\nconst url = "https://example.com/v2/orders";\n`;

/** One of each usual kind. They are only judged, never run. */
const SAMPLES = [
  bash("ls -la src"),
  bash("git log --oneline -5"),
  bash("cd src && cat notes.md 2>&1 | wc -l"),
  bash("ls src/*.md\necho $PWD"),
  bash("sed -n '1,20p' src/notes.md"),
  bash("npm run lint"),
  bash("python3 src/check.py"),
  bash("rm -f /tmp/scratch.txt > out.log"),
  bash("curl -s https://example.com/"),
  bash("echo x > /etc/sudoers"),
  call("Read", { file_path: "src/notes.md" }),
  call("Edit", { file_path: "src/notes.md", old_string: "", new_string: CODE }),
  { ...bash("ls"), hook_event_name: "PostToolUse", tool_response: { stdout: CODE } },
];

/** What only this many samples need is kept in smaller groups, as other calls need other parts of it. */
const FEW_SAMPLES = 2;

/** The units that ran, and the ids of the functions that were called. */
interface Notes {
  ran: number[];
  called: number[];
}

const TAKE_NOTES = `
  const [ran, called] = [globalThis.$$ran = [], new Set()];
  globalThis.$$watch = (id, f) => new Proxy(f, { apply: (...call) => (called.add(id), Reflect.apply(...call)) });
  addEventListener("unload", () => console.error(JSON.stringify({ ran, called: [...called] })));`;

async function runSample(main: string, home: string, sample: { hook_event_name: string }): Promise<Notes> {
  const cwd = join(home, "repo");
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-config", ...PERMISSION_FLAGS, main, "hook", claude.events[sample.hook_event_name]],
    cwd,
    // The builder's own key and projects stay out of it.
    env: { ...Object.fromEntries(FOLDER_VARIABLES.map((name) => [name, home])), CLAUDE_PROJECT_DIR: cwd },
    stdin: "piped",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const payload = JSON.stringify({ session_id: "sample", tool_use_id: crypto.randomUUID(), cwd, ...sample });
  const [{ success, stderr }] = await Promise.all([child.output(), new Blob([payload]).stream().pipeTo(child.stdin)]);
  const lines = new TextDecoder().decode(stderr).trim().split("\n");
  return success ? JSON.parse(lines.at(-1)!) : fail(`A sample call failed: ${lines[0]}`);
}

export async function plan(statements: readonly Statement[]): Promise<Plan> {
  const watched = pack(statements, {
    keyOf: ({ unit }) => unit,
    wrap: ({ id }, code) => `$$watch(${id},${code})`,
    prologue: (unit) => `$$ran.push(${unit})`,
  });
  const { main } = writeProgram(watched, WORK);
  writeFileSync(main, TAKE_NOTES + readFileSync(main, "utf8"));
  const home = resolve(WORK, "home");
  for (const folder of [".git", "src"]) mkdirSync(join(home, "repo", folder), { recursive: true });
  writeFileSync(join(home, "repo/src/notes.md"), "");
  const notes: Notes[] = [];
  // The first round makes the key, the databases and the session.
  for (const sample of [...SAMPLES, ...SAMPLES]) notes.push(await runSample(main, home, sample));
  notes.splice(0, SAMPLES.length);
  rmSync(WORK, { recursive: true });

  return {
    // What a statement needs in order to run is needed by at least the same samples, so groups form no cycle.
    keyOf(statement) {
      const samples = notes.flatMap(({ ran }, sample) => ran.includes(statement.unit) ? sample : []);
      return `${samples} ${samples.length > FEW_SAMPLES ? "" : statement.piece}`;
    },
    // In brackets, V8 compiles a function with its group, and not in a second pass once it is called.
    wrap: ({ id }, code) => notes.some(({ called }) => called.includes(id)) ? `(${code})` : code,
  };
}
