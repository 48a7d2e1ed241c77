/** Runs sample hook calls to find out which statements are needed together. A poor plan costs only time. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail } from "../run.ts";
import type { Statement } from "./link.ts";
import { appendProgram, pack, type Plan } from "./pack.ts";

const call = (tool_name: string, tool_input: object) => ({ event: "pre", tool_name, tool_input });
const bash = (command: string) => call("Bash", { command });
const EVENTS: Record<string, string> = { pre: "PreToolUse", post: "PostToolUse" };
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
  { ...bash("ls"), event: "post", tool_response: { stdout: CODE } },
];

/** What only this many samples need is kept in smaller groups, as other calls need other parts of it. */
const FEW_SAMPLES = 2;

/** Ids of statements. */
interface Notes {
  ran: number[];
  called: number[];
}

const TAKE_NOTES = `
  const [ran, called] = [globalThis.$$ran = [], new Set()];
  globalThis.$$watch = (id, f) => new Proxy(f, { apply: (...call) => (called.add(id), Reflect.apply(...call)) });
  addEventListener("unload", () => console.error(JSON.stringify({ ran, called: [...called] })));`;

async function runSample(
  deno: string,
  program: string,
  home: string,
  { event, ...fields }: { event: string },
): Promise<Notes> {
  const cwd = join(home, "repo");
  const child = new Deno.Command(deno, {
    args: ["run", "-A", "--no-config", "--unstable-ffi", program, "hook", event],
    cwd,
    env: { HOME: home, DENO_NO_UPDATE_CHECK: "1" },
    clearEnv: true,
    stdin: "piped",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const payload = JSON.stringify({
    session_id: "sample",
    tool_use_id: crypto.randomUUID(),
    hook_event_name: EVENTS[event],
    cwd,
    ...fields,
  });
  const [{ success, stderr }] = await Promise.all([child.output(), new Blob([payload]).stream().pipeTo(child.stdin)]);
  const lines = new TextDecoder().decode(stderr).trim().split("\n");
  return success ? JSON.parse(lines.at(-1)!) : fail(`A sample call failed: ${lines[0]}`);
}

/** `deno` is the fallback runtime, and `work` an empty folder. */
export async function plan(statements: readonly Statement[], deno: string, work: string): Promise<Plan> {
  // Libraries change what they have declared, so a piece that does anything else stays whole.
  const whole = new Set(statements.slice(0, -1).filter(({ kind }) => kind === "effect").map(({ piece }) => piece));
  const firstOf = (piece: string) => statements.find((statement) => statement.piece === piece)!;
  const unitOf = ({ id, piece }: Statement) => whole.has(piece) ? firstOf(piece).id : id;

  const [texts, program, home] = ["texts", "program.js", "home"].map((name) => resolve(work, name));
  const watched = pack(statements, {
    keyOf: unitOf,
    wrap: ({ id }, code) => `$$watch(${id},${code})`,
    prologue: (unit) => `$$ran.push(${unit})`,
  });
  writeFileSync(texts, "");
  writeFileSync(program, TAKE_NOTES + appendProgram(watched, texts, JSON.stringify(texts)));
  for (const folder of [".git", "src"]) mkdirSync(join(home, "repo", folder), { recursive: true });
  writeFileSync(join(home, "repo/src/notes.md"), "");
  const notes: Notes[] = [];
  // The first round makes the key, the databases and the session.
  for (const sample of [...SAMPLES, ...SAMPLES]) notes.push(await runSample(deno, program, home, sample));
  notes.splice(0, SAMPLES.length);

  return {
    // What a statement needs in order to run is needed by at least the same samples, so groups form no cycle.
    keyOf(statement) {
      const samples = notes.flatMap(({ ran }, sample) => ran.includes(unitOf(statement)) ? sample : []);
      return `${samples} ${samples.length > FEW_SAMPLES ? "" : statement.piece}`;
    },
    // In brackets, V8 compiles a function with its group, and not in a second pass once it is called.
    wrap: ({ id }, code) => notes.some(({ called }) => called.includes(id)) ? `(${code})` : code,
  };
}
