import { resolve } from "node:path";
import { guardrailResult } from "../../src/core/result.ts";
import { appendDecision } from "../../src/store/log.ts";
import { Database } from "../../src/store/sqlite.ts";
import { type Row, support, timeProcesses } from "./timing.ts";

export const DOBERMAN = resolve("dist/doberman");
export const LOG_ROWS = 1_000_000;
const BATCH = 20_000;

const command = (name: string, args: string[]) => ({
  name,
  argv: [DOBERMAN, ...args],
  expect: /\S/,
});

export async function benchCheck(): Promise<Row[]> {
  using box = (await support("judge")).exampleRepo();
  const ordinary: string[] = (await support("examples")).PASS_EXAMPLES;
  const line = (id: number) =>
    JSON.stringify({ id, tool: "Bash", input: { command: `${ordinary[id % ordinary.length]}\ncat src/${id}.ts` } });
  const batch = Array.from({ length: BATCH }, (_, id) => line(id)).join("\n");
  return [
    ...await timeProcesses([command("check, one command", ["check", "--", "git status"])], 40, box),
    ...await timeProcesses(
      [{
        name: `check --jsonl, ${BATCH} calls`,
        argv: [DOBERMAN, "check", "--jsonl"],
        input: () => batch,
        expect: /PASS/,
      }],
      3,
      box,
    ),
  ];
}

export function fillLog(path: string): void {
  const db = new Database(path);
  const finding = {
    rule: "network.git-remote",
    risk: "medium",
    reason: "egress_requires_auth",
    explanation: "x",
  } as const;
  const [pass, ask] = [
    guardrailResult({ ...finding, verdict: "PASS", reason: [] }),
    guardrailResult({ ...finding, verdict: "AUTH" }),
  ];
  db.transaction(() => {
    for (let n = 0; n < LOG_ROWS; n++) {
      const details = { action_type: "shell_exec", entrance: "claude", session_id: `s${n >> 9}` } as const;
      appendDecision(db, n % 50 ? pass : ask, details, Date.now() - (LOG_ROWS - n) * 10_000);
    }
  });
  db.close();
}

/** The reports, and the hook, on a new log and on a full one. */
export async function benchReports(): Promise<Row[]> {
  using box = (await support("sandbox")).sandbox();
  await box.pre("ls");
  const payload = () =>
    JSON.stringify({
      hook_event_name: "PreToolUse",
      cwd: box.repo,
      tool_use_id: crypto.randomUUID(),
      tool_name: "Bash",
      tool_input: { command: "ls" },
    });
  const trials = (rows: string) => [
    ...["log", "status", "tune"].map((name) => command(`${name}, ${rows}`, [name])),
    { name: `hook pre, ${rows}`, argv: [DOBERMAN, "hook", "pre"], input: payload },
  ];
  const small = await timeProcesses(trials("new log"), 20, box);
  fillLog(`${box.repo}/.doberman/doberman.db`);
  return [...small, ...await timeProcesses(trials(`${LOG_ROWS} rows`), 20, box)];
}
