import { spawnSync } from "node:child_process";
import { DOBERMAN, fillLog, LOG_ROWS } from "./commands.ts";
import { type Box, type Row, rowOf, support } from "./timing.ts";

const ROUNDS = 15;
const TRANSCRIPTS = 50;
const TRANSCRIPT_BYTES = 2 ** 30 / TRANSCRIPTS;

/** `open` resolves once there is something to read, with a way to close it again, which is not timed. */
async function timeOpening(name: string, open: () => Promise<() => Promise<unknown>>): Promise<Row> {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    const close = await open();
    times.push(performance.now() - start);
    await close();
  }
  return rowOf(`${name}, ${LOG_ROWS} rows`, times);
}

async function timeViews(box: Box): Promise<Row[]> {
  const [{ openTerminal }, { startDash }] = await Promise.all(["terminal", "dash"].map(support));
  return [
    await timeOpening("tui, to the first screen", async () => {
      const terminal = openTerminal(box, ["tui"]);
      await terminal.waitFor("1 of 500");
      return () => terminal.type("q").then(terminal.finish);
    }),
    await timeOpening("dash, to the page and its data", async () => {
      const dash = await startDash(box);
      for (const path of ["/", "/api/log?limit=100", "/api/reports"]) {
        const response = await fetch(dash.origin + path, { headers: { authorization: `Bearer ${dash.token}` } });
        const text = await response.text();
        if (!response.ok) throw new Error(`${path}: ${text}`);
      }
      return dash[Symbol.asyncDispose];
    }),
  ];
}

/** Claude Code sessions: no two calls alike, results of up to 16 KB, and now and then one of 2 MB. Returns the calls. */
function writeTranscripts(folder: string, cwd: string, commands: string[]): number {
  const line = (type: string, block: object) => `${JSON.stringify({ type, cwd, message: { content: [block] } })}\n`;
  let calls = 0;
  for (let n = 0; n < TRANSCRIPTS; n++) {
    let text = "";
    for (; text.length < TRANSCRIPT_BYTES; calls++) {
      const [id, file_path] = [`toolu_${calls}`, `${cwd}/src/${calls}.ts`];
      const content = "export const total = items.length;\n".repeat(calls % 2000 ? calls % 450 : 60_000);
      const use = [
        { name: "Bash", input: { command: `${commands[calls % commands.length]}\ncat ${file_path}` } },
        { name: "Read", input: { file_path } },
        { name: "Edit", input: { file_path, old_string: "total", new_string: content.slice(0, 1000) } },
      ][calls % 3];
      text += line("assistant", { type: "tool_use", id, ...use });
      text += line("user", { type: "tool_result", tool_use_id: id, content });
    }
    Deno.writeTextFileSync(`${folder}/${n}.jsonl`, text);
  }
  return calls;
}

/** Needs GNU time, for the peak of resident memory. */
async function timeReplay({ top, repo, env }: Box): Promise<Row> {
  const folder = Deno.makeTempDirSync({ dir: top });
  const calls = writeTranscripts(folder, repo, (await support("examples")).PASS_EXAMPLES);
  const args = ["-f", "%e %M", DOBERMAN, "replay", "--json", folder];
  const { status, stdout, stderr } = spawnSync("time", args, { cwd: repo, env, encoding: "utf8" });
  if (status !== 0 || JSON.parse(stdout).calls !== calls) throw new Error(`replay gave ${status}: ${stdout}${stderr}`);
  const [seconds, kilobytes] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return rowOf(`replay, 1 GB, ${calls} calls, peak ${Math.round(kilobytes / 1024)} MB`, [seconds * 1000]);
}

/** The live views on a full log, and one long replay. */
export async function benchSurfaces(): Promise<Row[]> {
  using box = (await support("sandbox")).sandbox();
  await box.pre("ls");
  fillLog(`${box.repo}/.doberman/doberman.db`);
  return [...await timeViews(box), await timeReplay(box)];
}
