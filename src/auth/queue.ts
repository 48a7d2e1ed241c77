/**
 * Open requests. Each is an encrypted file in the user's own folder and not a database row: a deleted file leaves no
 * copy in a journal, a clone cannot ship one, and `doberman approve ID` finds it from any folder.
 */
import type { ReasonCode } from "../core/reasons.ts";
import type { Risk, Tier } from "../core/verdict.ts";
import { createOnce, fileInfo } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import { age, type Stamp, stamp } from "./clock.ts";
import { newId } from "./grants.ts";
import type { PromptParts } from "./wording.ts";

export interface OpenRequest {
  id: string;
  /** The repo that it came from. */
  root: string;
  entrance: string;
  tier: Tier;
  risk: Risk;
  reasonCodes: readonly ReasonCode[];
  /** The whole prompt: masked, safe to print, and ending in its question. */
  text: string;
  parts: PromptParts;
  /** Epoch milliseconds, as are the next two. */
  createdAt: number;
  expiresAt: number;
  /** Until then the call is held; after that, a yes lets its retry through. */
  waitsUntil: number;
  opened: Stamp;
  decisionId: number;
  subject: string;
  /** A yes to this request was made easier by approval memory. */
  remembered: boolean;
  /** Present if a yes is to be remembered. */
  memory?: { seconds: number; session?: string };
}

/** What a request's file name tells without the key. */
export type Ticket = Pick<OpenRequest, "id" | "subject" | "decisionId">;

const REQUEST_MS = 600_000;
const MAX_OPEN = 200;
const BEAT_MS = 750;
const SILENT_MS = 3000;

const folder = (store: Store) => `${store.place.configDir}/requests`;
const fileOf = (store: Store, ticket: Ticket) => `${folder(store)}/${ticket.subject}.${ticket.decisionId}.${ticket.id}`;

export function isOpen(store: Store, ticket: Ticket): boolean {
  return fileInfo(fileOf(store, ticket)) !== undefined;
}

/** Removes the file and overwrites its text. Returns false if the request was closed already. */
export function closeRequest(store: Store, ticket: Ticket): boolean {
  const path = fileOf(store, ticket);
  try {
    const file = Deno.openSync(path, { write: true });
    try {
      Deno.removeSync(path);
      file.writeSync(new Uint8Array(file.statSync().size));
    } finally {
      file.close();
    }
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** Oldest first. Erases on the way what has run out, and the oldest of a flood. */
export function openTickets(store: Store): Ticket[] {
  if (!fileInfo(folder(store))) return [];
  const found = [...Deno.readDirSync(folder(store))].map(({ name }) => {
    const [subject, row, id, draft] = name.split(".");
    return {
      subject,
      id,
      decisionId: Number(row),
      at: draft ? undefined : fileInfo(`${folder(store)}/${name}`)?.mtime?.getTime(),
    };
  }).filter(({ at }) => at !== undefined).sort((a, b) => a.at! - b.at!);
  return found.filter((ticket, n) => {
    const over = Math.abs(Date.now() - ticket.at!) > REQUEST_MS || n < found.length - MAX_OPEN;
    if (over) closeRequest(store, ticket);
    return !over;
  });
}

type Draft = Omit<OpenRequest, "id" | "root" | "createdAt" | "expiresAt" | "opened">;

/** One action has one request, however often it is tried. */
export async function putRequest(store: Store, draft: Draft): Promise<Ticket> {
  const opened = stamp();
  const ticket = { id: newId(), subject: draft.subject, decisionId: draft.decisionId };
  const times = { opened, createdAt: opened.at, expiresAt: opened.at + REQUEST_MS };
  const sealed = await store.key.encrypt(JSON.stringify({ ...draft, ...ticket, ...times, root: store.place.root }));
  // The database's write lock keeps two hooks from opening one each.
  return store.db.transaction(() => {
    const open = openTickets(store).find(({ subject }) => subject === draft.subject);
    if (!open) createOnce(fileOf(store, ticket), new TextEncoder().encode(sealed));
    return open ?? ticket;
  });
}

/** Undefined, and erased, if it has run out or was not written with this user's key. */
export async function readRequest(store: Store, ticket: Ticket): Promise<OpenRequest | undefined> {
  const text = await store.key.decrypt(await Deno.readTextFile(fileOf(store, ticket)).catch(() => ""));
  const request: OpenRequest | undefined = text && JSON.parse(text);
  if (request?.id === ticket.id && request.subject === ticket.subject && age(request.opened) < REQUEST_MS) {
    return request;
  }
  closeRequest(store, ticket);
}

export function isAnyoneListening(store: Store): boolean {
  return store.db.get("SELECT 1 FROM listeners WHERE abs(? - beat) < ?", Date.now(), SILENT_MS) !== undefined;
}

/** Tells hooks that a person is there to answer, until the returned function is called or the process ends. */
export function listen(store: Store): () => void {
  const id = newId();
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
