import { dirname, resolve } from "node:path";
import { type EveryMode, judgeInEveryMode } from "../../app/replay.ts";
import { openWorld } from "../../app/world.ts";
import type { ToolCall } from "../../core/action.ts";
import { DobermanError, messageOf, UsageError } from "../../core/errors.ts";
import type { Decision } from "../../core/result.ts";
import { plural, printable } from "../../core/text.ts";
import { type Mode, MODES, type Verdict, VERDICTS } from "../../core/verdict.ts";
import { maskSecrets } from "../../detect/secrets.ts";
import { readTranscript } from "../../hosts/transcripts.ts";
import { fileInfo } from "../../store/files.ts";
import type { Totals } from "../../store/log.ts";
import type { Handler } from "../command.ts";
import { bold, dim, paintVerdict, print, printJson, report, table } from "../output.ts";

interface Stop {
  verdict: Verdict;
  rule: string;
  reason_codes: readonly string[];
  explanation: string;
  count: number;
  examples: string[];
}

interface Summary {
  transcripts: number;
  calls: number;
  damaged_lines: number;
  modes: Record<Mode, Totals>;
  /** The mode that `stops` is for. */
  mode: Mode;
  stops: Stop[];
}

const EXAMPLES_PER_RULE = 3;
const EXAMPLE_LENGTH = 110;

function defaultFolders(home: string): string[] {
  const codex = Deno.env.get("CODEX_HOME") || `${home}/.codex`;
  return [
    `${Deno.env.get("CLAUDE_CONFIG_DIR") || `${home}/.claude`}/projects`,
    `${codex}/sessions`,
    `${codex}/archived_sessions`,
  ];
}

/** Follows a link to a file, but none to a folder, which could lead in a circle. */
function transcriptsIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory, isFile, isSymlink }) => {
    if (isDirectory) return transcriptsIn(resolve(folder, name));
    return (isFile || isSymlink) && /\.jsonl$/i.test(name) ? [resolve(folder, name)] : [];
  }).sort();
}

function findTranscripts(operands: string[], home: string): string[] {
  const missing = operands.find((path) => !fileInfo(path));
  if (missing !== undefined) throw new UsageError(`${missing} does not exist. Name a transcript or a folder of them.`);
  const places = operands.length > 0 ? operands : defaultFolders(home);
  const found = places.filter(fileInfo).flatMap((path) =>
    fileInfo(`${path}/.`)?.isDirectory ? transcriptsIn(path) : resolve(path)
  );
  if (found.length > 0) return [...new Set(found)];
  throw new DobermanError(`No transcripts (*.jsonl) in ${places.join(" or ")}. Name the folder that holds yours.`);
}

function example({ tool, input }: ToolCall): string {
  const subject = input.command ?? input.file_path ?? input.url ?? input.patch;
  const text = maskSecrets(typeof subject === "string" ? subject : JSON.stringify(input));
  const line = (tool === "Bash" ? text : `${tool} ${text}`).slice(0, 4 * EXAMPLE_LENGTH).replace(/\s+/g, " ");
  return printable(line.length > EXAMPLE_LENGTH ? `${line.slice(0, EXAMPLE_LENGTH)}…` : line);
}

function count(summary: Summary, call: ToolCall, decisions: Record<Mode, Decision>): void {
  summary.calls++;
  for (const mode of MODES) summary.modes[mode][decisions[mode].verdict]++;
  const { verdict, rules: [rule], reasonCodes, explanation } = decisions[summary.mode];
  if (verdict === "PASS") return;
  let stop = summary.stops.find((stop) => stop.rule === rule && stop.verdict === verdict);
  if (!stop) {
    summary.stops.push(stop = { verdict, rule, reason_codes: reasonCodes, explanation, count: 0, examples: [] });
  }
  stop.count++;
  if (stop.examples.length < EXAMPLES_PER_RULE) stop.examples = [...new Set([...stop.examples, example(call)])];
}

/** One line that rewrites itself on a terminal; elsewhere a note now and then. */
function progressMeter(): (text: string) => void {
  const live = Deno.stderr.isTerminal();
  let shownAt = Date.now();
  return (text) => {
    if (text && Date.now() - shownAt < (live ? 200 : 5000)) return;
    shownAt = Date.now();
    if (live) Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1b[K${text}`));
    else if (text) report("note", text);
  };
}

async function summarise(files: string[], mode: Mode, folder: string): Promise<Summary> {
  const modes = Object.fromEntries(MODES.map((mode) => [mode, { PASS: 0, AUTH: 0, BLOCK: 0 }])) as Summary["modes"];
  const summary: Summary = { transcripts: 0, calls: 0, damaged_lines: 0, modes, mode, stops: [] };
  const progress = progressMeter();
  // A resumed session copies earlier calls into a new file beside the old one.
  const seen = new Set<unknown>();
  let current: { project: string; judge: EveryMode } | undefined;
  for (const [index, file] of files.entries()) {
    if (dirname(file) !== dirname(files[index - 1] ?? "")) seen.clear();
    try {
      for (const past of readTranscript(file, folder)) {
        if (past === "damaged") summary.damaged_lines++;
        else if (past.id === undefined || !seen.has(past.id)) {
          seen.add(past.id);
          if (current?.project !== past.project) {
            current = { project: past.project, judge: await judgeInEveryMode(past.project) };
          }
          count(summary, past.call, await current.judge(past.call));
        }
        progress(`transcript ${index + 1} of ${files.length}, ${plural(summary.calls, "call")} judged`);
      }
      summary.transcripts++;
    } catch (error) {
      progress("");
      report("warning", printable(`Skipped ${file}: ${messageOf(error)}`));
    }
  }
  progress("");
  summary.stops.sort((a, b) => VERDICTS.indexOf(b.verdict) - VERDICTS.indexOf(a.verdict) || b.count - a.count);
  return summary;
}

function show({ transcripts, calls, damaged_lines, modes, mode, stops }: Summary): void {
  const damage = damaged_lines > 0 ? ` Skipped ${plural(damaged_lines, "damaged line")}.` : "";
  print(
    `Judged ${plural(calls, "call")} from ${plural(transcripts, "transcript")}. Nothing was run or recorded.${damage}`,
  );
  if (calls === 0) return;
  const rows = Object.entries(modes).map((
    [name, { PASS, AUTH, BLOCK }],
  ) => [name, `${PASS}`, `${AUTH}`, `${BLOCK}`, `${(100 * (AUTH + BLOCK) / calls).toFixed(1)}%`]);
  print(`\n${table([["Mode", "Passed", "Asked", "Blocked", "Stopped"].map(bold), ...rows], "  ")}`);
  if (stops.length > 0) print(`\n${bold(`What ${mode} would have stopped`)}`);
  for (const { verdict, rule, explanation, count, examples } of stops) {
    print(
      `\n  ${paintVerdict(verdict)} ${plural(count, "call")}: ${printable(explanation)} ${dim(printable(`[${rule}]`))}`,
    );
    for (const line of examples) print(`    ${line}`);
  }
  print(dim("\nEach call is judged alone, against today's files. Checks across calls are left out."));
}

export const replay: Handler = async ({ operands, options, path }) => {
  const files = findTranscripts(operands, openWorld(path).place.home);
  const summary = await summarise(files, options.mode as Mode ?? "balanced", path);
  if (options.json) printJson({ version: 1, ...summary });
  else show(summary);
  return summary.transcripts > 0 ? 0 : 1;
};
