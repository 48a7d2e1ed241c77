import { basename } from "node:path";
import { Approver } from "../../app/approver.ts";
import { openWorkspace } from "../../app/workspace.ts";
import type { Factor } from "../../auth/factors.ts";
import { DobermanError, messageOf } from "../../core/errors.ts";
import { oneLine, type Pending, pulses, readEntries } from "../../dash/view.ts";
import type { Handler } from "../command.ts";
import { countOption } from "../options.ts";
import { green, red } from "../output.ts";
import { exitOnSignals } from "../signals.ts";
import { render, requestPane, type Screen } from "../tui/screen.ts";
import { draw, keys, size, takeTerminal } from "../tui/terminal.ts";

const FILTERS = ["all", "stops", "BLOCK", "AUTH", "PASS"];
const MOVES: Record<string, number> = { j: 1, down: 1, k: -1, up: -1, pagedown: 10, pageup: -10, end: 1e9, home: -1e9 };

export const tui: Handler = async (invocation) => {
  const last = countOption(invocation.options, "last", 1) ?? 500;
  if (!Deno.stdin.isTerminal() || !Deno.stdout.isTerminal()) {
    throw new DobermanError("The TUI needs a terminal. For a script, use `doberman log --jsonl`.");
  }
  const workspace = await openWorkspace(invocation.path);
  const approver = new Approver(workspace, "tui");
  const title = oneLine(basename(workspace.place.root));
  const start = { entries: [], requests: [], locked: null, selected: 0, top: 0, scroll: 0, status: "", trouble: "" };
  const screen: Screen = { ...start, title, filter: "all" };
  const input = keys();
  /** The request that the person has turned to. Until they do, the newest is on show. */
  let pickedId: string | undefined;

  function paint(status = screen.status): void {
    screen.status = status;
    draw(render(screen, ...size()));
  }

  function show(request?: Pending): void {
    if (request?.id !== screen.request?.id) screen.scroll = 0;
    screen.request = request;
  }

  function loadEntries(): void {
    // At the top the selection follows new rows; anywhere else it stays on its own.
    const kept = screen.selected > 0 && screen.entries[screen.selected].id;
    screen.entries = readEntries(workspace, last, { verdict: screen.filter });
    screen.selected = Math.max(0, screen.entries.findIndex(({ id }) => id === kept));
  }

  const complaint = (error: unknown) => red(oneLine(messageOf(error)));

  async function follow(): Promise<void> {
    for await (const pulse of pulses(workspace, approver, () => !approver.locked)) {
      try {
        if (pulse.logMark && pulse.logMark !== screen.logMark) loadEntries();
      } catch (error) {
        screen.status = complaint(error);
      }
      Object.assign(screen, pulse);
      show(pulse.requests.find(({ id }) => id === pickedId) ?? pulse.requests[0]);
      paint();
    }
  }

  /** Only a password or a code may be pasted. */
  async function nextKey({ orPasted = false } = {}): Promise<string> {
    for (;;) {
      const { value, done } = await input.next();
      if (done || value.key === "interrupt") Deno.exit(0);
      if (orPasted || !value.pasted) return value.key;
    }
  }

  /** Undefined if the person backs out. */
  async function askSecret(factor: Factor): Promise<string | undefined> {
    const label = factor === "totp" ? "Authenticator code" : "Doberman password";
    for (const typed: string[] = [];;) {
      paint(`${label} (Esc cancels): ${"•".repeat(typed.length)}█`);
      const key = await nextKey({ orPasted: true });
      if (key === "enter") return typed.join("");
      if (key === "escape") return undefined;
      if (key === "backspace") typed.pop();
      else if ([...key].length === 1) typed.push(key);
    }
  }

  const pane = () => requestPane(screen, ...size());

  /** The question names the request, so a yes cannot land on one that came in between. */
  async function approve({ id, factor }: Pending): Promise<string> {
    if (pane().unread > 0) return "Read the whole action first: press space.";
    if (!factor) paint(`Approve request ${id}? [y/N]`);
    const secret = factor ? await askSecret(factor) : await nextKey() === "y" ? "" : undefined;
    if (secret === undefined) return "";
    await approver.answer(id, true, secret);
    return green(`Approved ${id}.`);
  }

  /** Returns what to tell the person. */
  async function act(key: string): Promise<string | undefined> {
    const { request, requests, locked } = screen;
    if (key === "n" && request) show(requests[(requests.indexOf(request) + 1) % requests.length]);
    if (["a", "n", " "].includes(key)) pickedId = screen.request?.id;
    if (key === "a" && request) return await approve(request);
    if (key === "d" && request) return await approver.answer(request.id, false).then(() => `Denied ${request.id}.`);
    if (key === " ") screen.scroll = pane().unread > 0 ? screen.scroll + pane().page : 0;
    if (key === "u" && locked) await askSecret(locked).then((secret) => secret ? approver.unlock(secret) : undefined);
    if (key in MOVES) screen.selected = Math.max(0, Math.min(screen.selected + MOVES[key], screen.entries.length - 1));
    if (key === "f") {
      screen.filter = FILTERS[(FILTERS.indexOf(screen.filter) + 1) % FILTERS.length];
      loadEntries();
    }
  }

  exitOnSignals();
  takeTerminal(() => paint());
  follow();
  for (let key; (key = await nextKey()) !== "q";) paint(await act(key).catch(complaint) ?? "");
};
