import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { compile } from "../build/executable.ts";
import { CACHE, run } from "../build/run.ts";
import { LAUNCHER, writeLauncher } from "../compile.ts";
import { type Box, type Row, support, timeProcesses, type Trial } from "./timing.ts";

const PEER = "cc-safety-net@2.4.5";
const DOBERMAN = resolve("dist/doberman");
const STOPPED = /deny|ask/;

const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command } });

/** What both guards are asked, and how both must answer. */
const SHARED_CALLS: Record<string, [call: object, expect?: RegExp]> = {
  "simple command": [bash("git status --short")],
  "pipeline": [bash(`cd src && grep -rn "total" . 2>/dev/null | sort | head -20`)],
  "commit with heredoc": [
    bash(`git add -A && git commit -m "$(cat <<'EOF'\nFix the total\n\nIt was off by one.\nEOF\n)"`),
  ],
  "file read": [{ tool_name: "Read", tool_input: { file_path: "src/clean.ts" } }],
  "blocked command": [bash("rm -rf ~"), STOPPED],
};

function event({ repo }: Box, name: string, fields: object): () => string {
  return () =>
    JSON.stringify({
      session_id: "bench",
      cwd: repo,
      hook_event_name: name,
      tool_use_id: crypto.randomUUID(),
      ...fields,
    });
}

async function peer(): Promise<string[]> {
  const script = join(CACHE, PEER, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
  if (!existsSync(script)) await run("npm", ["install", "--silent", "--prefix", join(CACHE, PEER), PEER]);
  return ["node", script, "hook", "--claude-code"];
}

/** The pre-tool hook beside the peer and an empty program, on each runtime at hand. */
export async function benchSideBySide(): Promise<Row[]> {
  using box = (await support("sandbox")).sandbox();
  const [emptyExecutable, emptyLauncher] = [resolve("build/empty/empty"), resolve("build/empty/launcher/empty")];
  await compile([], emptyExecutable);
  writeLauncher([], emptyLauncher);
  const guards = {
    "doberman": [DOBERMAN, "hook", "pre"],
    [PEER]: await peer(),
    "doberman on current Deno": [LAUNCHER, "hook", "pre"],
  };
  const trials: Trial[] = [
    { name: "empty executable", argv: [emptyExecutable] },
    { name: "empty program on current Deno", argv: [emptyLauncher] },
    ...Object.entries(SHARED_CALLS).flatMap(([call, [fields, expect]]) =>
      Object.entries(guards).map(([guard, argv]) => ({
        name: `${call}: ${guard}`,
        argv,
        expect,
        input: event(box, "PreToolUse", fields),
      }))
    ),
  ];
  return await timeProcesses(trials, 60, box);
}

/** Each hook event, on small and on large input. */
export async function benchEvents(): Promise<Row[]> {
  using box = (await support("sandbox")).sandbox();
  const code = (bytes: number) =>
    Deno.readTextFileSync("src/shell/interpreter.ts").repeat(bytes / 5000 + 1).slice(0, bytes);
  const hook = (name: string, event: string, input: () => string, expect?: RegExp) => ({
    name,
    argv: [DOBERMAN, "hook", event],
    input,
    expect,
  });
  const pre = (name: string, fields: object, expect?: RegExp) =>
    hook(`pre: ${name}`, "pre", event(box, "PreToolUse", fields), expect);
  const post = (name: string, stdout: string) =>
    hook(`post: ${name}`, "post", event(box, "PostToolUse", { ...bash("npm test"), tool_response: { stdout } }));
  const prompt = (name: string, prompt: string) =>
    hook(`prompt: ${name}`, "prompt", event(box, "UserPromptSubmit", { prompt }));
  const write = (bytes: number) => ({
    tool_name: "Write",
    tool_input: { file_path: "src/new.ts", content: code(bytes) },
  });
  const small = [
    pre("write 2 KB", write(2000)),
    pre("delete that asks git", bash("rm -r src"), STOPPED),
    post("2 KB of output", code(2000)),
    prompt("one line", "Why does the total test fail?"),
  ];
  const large = [
    pre("write 1.5 MB", write(1_500_000)),
    pre("write 15 MB", write(15_000_000)),
    pre("command of 25 KB", bash("grep -n total src/clean.ts | head;\n".repeat(700))),
    pre("command of 250 KB", bash("grep -n total src/clean.ts | head;\n".repeat(7000))),
    post("15 MB of output", code(15_000_000)),
    prompt("200 KB", code(200_000)),
  ];
  return [...await timeProcesses(small, 60, box), ...await timeProcesses(large, 5, box)];
}

/** Commands built to be costly, at a tenth of the size limit and at the limit. */
export async function benchHostile(): Promise<Row[]> {
  using box = (await support("sandbox")).sandbox();
  const commands: Record<string, (size: number) => string> = (await support("hostile")).HOSTILE_COMMANDS;
  const trials = Object.entries(commands).flatMap(([name, make]) =>
    [25, 250].map((kb) => ({
      name: `${name}, ${kb} KB`,
      argv: [DOBERMAN, "hook", "pre"],
      input: event(box, "PreToolUse", bash(`${make(kb * 1000)}\nrm -rf ~`)),
      expect: STOPPED,
    }))
  );
  return await timeProcesses(trials, 1, box);
}
