import { Approver } from "../app/approver.ts";
import type { Workspace } from "../app/workspace.ts";
import { DobermanError } from "../core/errors.ts";
import { ASSETS } from "./assets.ts";
import { readReports } from "./reports.ts";
import { bearerOf, bodyOf, Refusal, type Route } from "./server.ts";
import { pulses, readEntries } from "./view.ts";

const HEADERS = {
  "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
    "require-trusted-types-for 'script'; trusted-types 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

const VIEW_ONLY = "This dashboard cannot approve: it was not started from a terminal, and no password is set. " +
  "Run “doberman dash” in your own terminal.";
const MAX_BODY_BYTES = 4096;
const MAX_ENTRIES = 5000;

/** What one token may do. The link's is never unlocked by a factor: a proof gets a token of its own. */
interface Seat {
  approver: Approver;
  proved: boolean;
}

function reply(type: string, body: BodyInit): Response {
  return new Response(body, { headers: { ...HEADERS, "content-type": `${type}; charset=utf-8` } });
}

const json = (value: unknown) => reply("application/json", JSON.stringify(value));

async function postedTo(request: Request): Promise<{ id: string; approve: boolean; secret: string }> {
  const text = await bodyOf(request, MAX_BODY_BYTES);
  try {
    const { id = "", approve, secret = "" } = JSON.parse(text);
    return { id: String(id), approve: approve === true, secret: String(secret) };
  } catch {
    throw new Refusal(400, "The request is not a JSON object.");
  }
}

function forbid(error: unknown): never {
  throw error instanceof DobermanError ? new Refusal(403, error.message) : error;
}

/** `attended`: a person started this at a terminal, which is all the proof there is while no factor is enrolled. */
export function dashboard(workspace: Workspace, attended: boolean): { token: string; route: Route } {
  const seats = new Map<string, Seat>();
  const mayApprove = ({ approver, proved }: Seat) => proved || (attended && !approver.locked);

  function admit(approver: Approver, proved: boolean): string {
    const token = crypto.randomUUID();
    seats.set(token, { approver, proved });
    return token;
  }

  function events(seat: Seat): ReadableStream<Uint8Array> {
    let open = true;
    async function follow(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      let last;
      for await (const pulse of pulses(workspace, seat.approver, () => mayApprove(seat))) {
        if (!open) return;
        const viewOnly = !pulse.locked && !mayApprove(seat) && VIEW_ONLY;
        const line = `${JSON.stringify({ ...pulse, viewOnly })}\n`;
        if (line !== last) stream.enqueue(new TextEncoder().encode(last = line));
      }
    }
    return new ReadableStream({
      start: (stream) => void follow(stream).catch((error) => stream.error(error)),
      cancel: () => void (open = false),
    });
  }

  const api: Record<string, (seat: Seat, query: URLSearchParams, request: Request) => Response | Promise<Response>> = {
    "GET /api/events": (seat) => reply("text/event-stream", events(seat)),
    "GET /api/log"(_, query) {
      const limit = Math.min(Math.max(parseInt(query.get("limit") ?? "") || 0, 1), MAX_ENTRIES);
      return json(readEntries(workspace, limit, Object.fromEntries(query)));
    },
    "GET /api/reports": async (_, query) =>
      json(await readReports(workspace, [7, 30].find((days) => `${days}` === query.get("days")) ?? 1)),
    async "POST /api/unlock"(_seat, _query, request) {
      const { secret } = await postedTo(request);
      const approver = new Approver(workspace, "dashboard");
      if (!approver.locked) throw new Refusal(403, "No password or authenticator is set up to unlock with.");
      await approver.unlock(secret).catch(forbid);
      return json({ token: admit(approver, true) });
    },
    async "POST /api/answer"(seat, _, request) {
      const { id, approve, secret } = await postedTo(request);
      if (approve && !mayApprove(seat)) {
        throw new Refusal(403, seat.approver.locked ? "Unlock this tab first." : VIEW_ONLY);
      }
      await seat.approver.answer(id, approve, secret).catch(forbid);
      return json({});
    },
  };

  const route: Route = (request, { pathname, searchParams }) => {
    const asset = ASSETS[pathname];
    if (asset && request.method === "GET") return reply(asset.type, asset.text);
    const handler = api[`${request.method} ${pathname}`];
    if (!handler) throw new Refusal(404, "There is nothing here.");
    const seat = seats.get(bearerOf(request));
    if (!seat) throw new Refusal(401, "Open the whole link that “doberman dash” printed. Each run has a new one.");
    if (request.method === "POST" && !request.headers.has("origin")) throw new Refusal(403, "Answer from the page.");
    return handler(seat, searchParams, request);
  };
  return { token: admit(new Approver(workspace, "dashboard"), false), route };
}
