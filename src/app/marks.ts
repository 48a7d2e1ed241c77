import type { SecurityObject } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import type { SessionFacts } from "../core/session.ts";
import { decodings } from "../detect/encodings.ts";
import type { Secret } from "../detect/secrets.ts";
import { outbound } from "../guardrails/egress.ts";
import type { Mark, MarkKind } from "../store/session.ts";
import type { Workspace } from "./workspace.ts";

/** Calls without a session id share one session for the repo. */
export function sessionKey(sessionId = ""): string {
  return sessionId.slice(0, 128);
}

/** Each costs an HMAC, so one call gets no more than this many. */
const MAX_PRINTS = 2000;
const MIN_SECRET_LENGTH = 8;

/** Whether what the call brings back was written by a stranger. Issues and comments on a forge are. */
export function fetches({ tool, effects }: SecurityObject): boolean {
  const forge = effectsOf(effects, "execute").some(({ program }) => program === "gh" || program === "glab");
  return /^(WebFetch$|WebSearch$|mcp__)/.test(tool) ||
    effectsOf(effects, "send").some(({ external, channel }) =>
      external && (channel === "http" || channel === "socket" || (channel === "service" && forge))
    );
}

/** Maps each value's fingerprint back to the value. 128 bits are kept. */
export async function printsOf(workspace: Workspace, values: Iterable<string>): Promise<Map<string, string>> {
  const distinct = new Set<string>();
  let left = MAX_PRINTS;
  for (const value of values) {
    if (left-- === 0) break;
    distinct.add(value);
  }
  const entry = async (value: string) =>
    [(await workspace.fingerprint(`session ${value}`)).slice(0, 32), value] as const;
  return new Map(await Promise.all([...distinct].map(entry)));
}

export async function marksOf(workspace: Workspace, kind: MarkKind, values: Iterable<string>): Promise<Mark[]> {
  const prints = await printsOf(workspace, values);
  return [...prints].map(([print, value]) => ({ kind, print, size: kind === "secret" ? value.length : undefined }));
}

export function secretMarks(workspace: Workspace, secrets: readonly Secret[]): Promise<Mark[]> {
  // A private key is known line by line.
  const values = secrets.flatMap(({ value }) => value.split(/\s|\\[rn]/)).filter((value) =>
    value.length >= MIN_SECRET_LENGTH
  );
  return marksOf(workspace, "secret", new Set(values));
}

/** Those of `values` that have one of `marks`. */
export async function marked(workspace: Workspace, marks: Mark[], values: Iterable<string>): Promise<Set<string>> {
  if (marks.length === 0) return new Set();
  const prints = await printsOf(workspace, values);
  return new Set(marks.flatMap(({ print }) => prints.get(print) ?? []));
}

/** Each stretch of a word that is as long as a known secret; first those that stand apart, as there is a limit. */
function* stretches(texts: readonly string[], lengths: readonly number[]): Generator<string> {
  const words = new Set(texts.join(" ").slice(0, MAX_COMMAND_BYTES).match(/\S{8,}/g));
  const isEdge = (character = " ") => !/[A-Za-z\d]/.test(character);
  for (const apart of [true, false]) {
    for (const word of words) {
      for (let start = 0; start < word.length; start++) {
        if (apart && !isEdge(word[start - 1])) continue;
        for (const length of lengths) {
          const end = start + length;
          if (end <= word.length && (!apart || isEdge(word[end]))) yield word.slice(start, end);
        }
      }
    }
  }
}

export async function findKnownSecret(
  workspace: Workspace,
  secrets: Required<Mark>[],
  action: SecurityObject,
): Promise<SessionFacts["repeatsSecret"]> {
  const sends = outbound(action);
  // What is piped into an upload stands elsewhere in the command.
  const plain = [...sends.map(({ text }) => text), ...sends.some(({ upload }) => upload) ? action.texts : []];
  const lengths = [...new Set(secrets.map(({ size }) => size))];
  const holdsOne = async (texts: string[]) => (await marked(workspace, secrets, stretches(texts, lengths))).size > 0;
  if (await holdsOne(plain)) return "plain";
  const decode = (texts: string[]) => texts.flatMap(decodings).map(({ text }) => text);
  const decoded = decode(plain);
  return await holdsOne([...decoded, ...decode(decoded)]) ? "encoded" : undefined;
}
