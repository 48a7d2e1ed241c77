import type { SecurityObject } from "../core/action.ts";
import { effectsOf } from "../core/effects.ts";
import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import type { SessionFacts } from "../core/session.ts";
import { decodings } from "../detect/encodings.ts";
import { outbound } from "../guardrails/egress.ts";
import type { Mark, MarkKind } from "../store/session.ts";
import type { Workspace } from "./workspace.ts";

/** Calls without a session id share one session for the repo. */
export function sessionKey(sessionId = ""): string {
  return sessionId.slice(0, 128);
}

/** Each costs an HMAC, so one call gets no more than this many. */
export const MAX_PRINTS = 2000;

/** Whether what the call brings back was written by a stranger. Issues and comments on a forge are. */
export function fetches({ tool, effects }: SecurityObject): boolean {
  const forge = effectsOf(effects, "execute").some(({ program }) => program === "gh" || program === "glab");
  return /^(WebFetch$|WebSearch$|mcp__)/.test(tool) ||
    effectsOf(effects, "send").some(({ external, channel }) =>
      external && (channel === "http" || channel === "socket" || (channel === "service" && forge))
    );
}

/** 128 bits are kept. */
export async function markPrint(workspace: Workspace, value: string): Promise<string> {
  return (await workspace.fingerprint(`session ${value}`)).slice(0, 32);
}

function limited(values: Iterable<string>): string[] {
  const first: string[] = [];
  for (const value of values) if (first.push(value) === MAX_PRINTS) break;
  return [...new Set(first)];
}

export function marksOf(workspace: Workspace, kind: MarkKind, values: Iterable<string>): Promise<Mark[]> {
  const sizeOf = (value: string) => kind === "secret" ? value.length : undefined;
  return Promise.all(
    limited(values).map(async (value) => ({ kind, print: await markPrint(workspace, value), size: sizeOf(value) })),
  );
}

/** Those of `values` that have one of `marks`. */
export async function marked(workspace: Workspace, marks: Mark[], values: Iterable<string>): Promise<Set<string>> {
  if (marks.length === 0) return new Set();
  const [known, candidates] = [new Set(marks.map(({ print }) => print)), limited(values)];
  const prints = await Promise.all(candidates.map((value) => markPrint(workspace, value)));
  return new Set(candidates.filter((_, n) => known.has(prints[n])));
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
  known: () => Required<Mark>[],
  action: SecurityObject,
): Promise<SessionFacts["repeatsSecret"]> {
  const sends = outbound(action);
  // What is piped into an upload stands elsewhere in the command, and an unknown server may send its arguments on.
  const sendsAll = sends.some(({ upload }) => upload) || (action.tool.startsWith("mcp__") && !action.effects.length);
  const plain = [...sends.map(({ text }) => text), ...sendsAll ? action.texts : []];
  if (plain.length === 0) return undefined;
  const secrets = known();
  const lengths = [...new Set(secrets.map(({ size }) => size))];
  const holdsOne = async (texts: string[]) => (await marked(workspace, secrets, stretches(texts, lengths))).size > 0;
  if (await holdsOne(plain)) return "plain";
  const decode = (texts: string[]) => texts.flatMap(decodings).map(({ text }) => text);
  const decoded = decode(plain);
  return await holdsOne([...decoded, ...decode(decoded)]) ? "encoded" : undefined;
}
