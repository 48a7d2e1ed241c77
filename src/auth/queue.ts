/** The requests that wait for a person, and whether anyone is there to answer them. */
import type { ReasonCode } from "../core/reasons.ts";
import type { Risk, Tier } from "../core/verdict.ts";
import type { Store } from "../store/store.ts";
import { type Item, newItem, Shelf } from "./shelf.ts";
import type { PromptParts } from "./wording.ts";

/** What a yes would mean. */
export interface Offer {
  subject: string;
  tier: Tier;
  /** Approval memory has made this yes easier. */
  remembered: boolean;
  /** Present if a yes is to be remembered. */
  memory?: { seconds: number; session?: string };
}

interface Draft extends Offer {
  entrance: string;
  risk: Risk;
  reasonCodes: readonly ReasonCode[];
  /** The whole prompt: masked, safe to print, and ending in its question. */
  text: string;
  parts: PromptParts;
  /** Epoch milliseconds. Until then the call is held; after that, a yes lets its retry through. */
  waitsUntil: number;
  decisionId: number;
}

export type OpenRequest = Draft & Item & { expiresAt: number };

const REQUEST_SECONDS = 600;
const MAX_OPEN = 200;
const BEAT_MS = 750;
const SILENT_MS = 3000;

/** Named by subject, so that one action has one request however often it is tried. */
export const queueOf = (store: Store) => new Shelf<OpenRequest>(store, "requests", ({ subject }) => subject);

/** Returns the action's request, which may be that of an earlier try. The oldest of a flood make room. */
export async function putRequest(store: Store, draft: Draft): Promise<OpenRequest> {
  const queue = queueOf(store);
  for (const oldest of (await queue.list()).slice(0, -MAX_OPEN)) queue.remove(oldest);
  const item = newItem(store, draft.subject, REQUEST_SECONDS);
  const request = { ...draft, ...item, expiresAt: item.since.at + REQUEST_SECONDS * 1000 };
  (await queue.prepare(request))();
  return (await queue.list(draft.subject))[0] ?? request;
}

export function isAnyoneListening(store: Store): boolean {
  return store.db.get("SELECT 1 FROM listeners WHERE abs(? - beat) < ?", Date.now(), SILENT_MS) !== undefined;
}

/** Tells hooks that a person is there to answer, until the returned function is called or the process ends. */
export function listen(store: Store): () => void {
  const id = crypto.randomUUID();
  const beat = () => store.db.run("INSERT OR REPLACE INTO listeners VALUES (?, ?)", id, Date.now());
  const leave = () => store.db.run("DELETE FROM listeners WHERE id = ? OR beat < ?", id, Date.now() - SILENT_MS);
  function quietly(write: () => unknown): void {
    try {
      write();
    } catch {
      // A missed write only changes, by seconds, how long hooks wait.
    }
  }
  beat();
  const timer = setInterval(quietly, BEAT_MS, beat);
  return () => {
    clearInterval(timer);
    quietly(leave);
  };
}
