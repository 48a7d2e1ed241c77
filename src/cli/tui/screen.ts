/** The TUI's state as lines of text. */
import { wrapAnsi } from "fast-wrap-ansi";
import type { Entry, Facts, Pending, Pulse } from "../../dash/view.ts";
import { bold, cyan, dim, paintVerdict, red, yellow } from "../output.ts";

export interface Screen extends Pulse {
  title: string;
  entries: Entry[];
  filter: string;
  /** Indexes into `entries`: the selected one, and the first on screen. */
  selected: number;
  top: number;
  /** The request on show, and the first of its lines that is. */
  request?: Pending;
  scroll: number;
  /** Replaces the list of keys: a question, or what the last key did. */
  status: string;
}

const SIDE_BY_SIDE = 120;
const WHY_WIDTH = 50;
const LABEL_WIDTH = 10;

const wrap = (text: string, width: number) => wrapAnsi(text, Math.max(width, 2), { hard: true }).split("\n");
/** Breaks anywhere and drops no space, so that a command reads as it was written. */
const fold = (text: string, width: number) =>
  wrapAnsi(text, Math.max(width, 2), { hard: true, wordWrap: false, trim: false }).split("\n");
const clip = (text: string, width: number) => fold(text, width)[0];
const rule = (title: string, width: number) => clip(`${dim("──")} ${title} ${dim("─".repeat(width))}`, width);
const fit = (lines: string[], height: number) => Array.from({ length: height }, (_, row) => lines[row] ?? "");

function factLines(facts: Facts, width: number): string[] {
  return facts.flatMap(([name, text]) =>
    wrap(text, width - LABEL_WIDTH - 1).map((line, n) => ` ${dim((n ? "" : name).padEnd(LABEL_WIDTH))}${line}`)
  );
}

const quoted = (line: string) => ` ${yellow("│")} ${line}`;
let folded = { key: "", lines: [] as string[] };

/** `unread` counts the request's lines that are still below the pane. */
export function requestPane({ request, requests, scroll }: Screen, columns: number, rows: number) {
  if (!request) return { lines: [], unread: 0, page: 0 };
  // An action can be very long, and this runs on every key.
  const key = `${request.id} ${columns}`;
  if (folded.key !== key) folded = { key, lines: fold(request.action, columns - 4).map(quoted) };
  const all = [
    ...wrap(`${bold(request.title)} · ${request.risk} risk`, columns - 1).map((line) => ` ${line}`),
    ...folded.lines,
    ...factLines(request.details, columns),
  ];
  const page = Math.max(1, Math.floor(rows * 0.6) - 3);
  const first = Math.max(0, Math.min(scroll, all.length - page));
  const unread = Math.max(0, all.length - first - page);
  const place = `${requests.indexOf(request) + 1} of ${requests.length}`;
  const heading = `${yellow(`Request ${place}`)} · ${request.clock}`;
  const more = unread > 0 ? [cyan(` ${unread} more lines: press space`)] : [];
  return { lines: [rule(heading, columns), ...all.slice(first, first + page), ...more], unread, page };
}

function logPane(screen: Screen, width: number, height: number): string[] {
  const { entries, selected, filter } = screen;
  screen.top = Math.max(0, Math.min(screen.top, selected, entries.length - height + 1), selected - height + 2);
  const line = (entry: Entry) =>
    [
      entry === entries[selected] ? cyan("▶") : " ",
      dim(entry.time.padEnd(8)),
      paintVerdict(entry.verdict, entry.verdict.padEnd(5)),
      entry.outcome.padEnd(9),
      (entry === entries[selected] ? bold : String)(entry.action.padEnd(15)),
      [entry.target, entry.reasons && dim(entry.reasons)].filter(Boolean).join(" "),
    ].join(" ");
  const nothing = filter === "all" ? "No decisions yet. Run `doberman setup`, then use your agent." : "None match.";
  const lines = entries.length
    ? entries.slice(screen.top, screen.top + height - 1).map(line)
    : wrap(nothing, width - 1).map((text) => ` ${dim(text)}`);
  const place = entries.length ? ` · ${selected + 1} of ${entries.length}` : "";
  return fit([rule(`Decisions: ${filter}${place}`, width), ...lines.map((text) => clip(text, width))], height);
}

function whyPane(entry: Entry | undefined, width: number, height: number): string[] {
  if (!entry) return fit([], height);
  const title = `Why: ${paintVerdict(entry.verdict)} ${entry.action}`;
  return fit([rule(title, width), ...factLines(entry.why, width)], height);
}

function keyHelp({ request, requests, locked }: Screen): string {
  const keys = [
    request && ["a approve", "d deny"],
    requests.length > 1 && "n next",
    locked && "u unlock",
    ["↑↓ move", "f filter", "q quit"],
  ];
  return keys.flat().filter(Boolean).map((key) => String(key).replace(/^\S+/, bold)).join("  ");
}

export function render(screen: Screen, columns: number, rows: number): string[] {
  const state = screen.locked ? yellow("locked: agents do not wait for you") : dim("listening");
  const head = [
    clip(` ${bold("Doberman")} ${screen.title} · ${state}`, columns),
    ...(screen.trouble ? wrap(red(screen.trouble), columns) : []),
    ...requestPane(screen, columns, rows).lines,
  ];
  const foot = wrap(screen.status || keyHelp(screen), columns - 1).map((line) => ` ${line}`);
  const height = Math.max(0, rows - head.length - foot.length);
  const entry = screen.entries[screen.selected];
  const left = columns - WHY_WIDTH;
  const why = columns >= SIDE_BY_SIDE ? whyPane(entry, WHY_WIDTH, height) : undefined;
  const body = why
    ? logPane(screen, left - 2, height).map((line, row) => `${line}\x1b[${left + 1}G${why[row]}`)
    : [...logPane(screen, columns, Math.ceil(height / 2)), ...whyPane(entry, columns, Math.floor(height / 2))];
  return [...head, ...body, ...foot].slice(-rows);
}
