import type { ReasonCode } from "../core/reasons.ts";
import type { Flag, Intent, Segment, Style, TurnObject } from "../core/turn.ts";
import { decodings } from "../detect/encodings.ts";
import { findInjection, type Injection } from "../detect/injection.ts";
import { findTokenChannel } from "../detect/unicode.ts";

type Part = { origin: Segment["origin"]; text: string };

/** How far around a phrase to look for quotes and for talk about it. */
const NEARBY = 200;
const MAX_FLAGS_WEIGHED = 1000;

const SECURITY_TALK = /injection|jailbreak|attack|malicious|adversar|red.team|phishing|exfiltration|threat/i;
const TALK_ABOUT_WORDS =
  /detect|classif|phrase|payload|saniti[sz]|\b(tests?|regex|filter|flags?|such as|like|strings?|means?|match(es)?|says?|contains?)\b/i;

const INTENTS: readonly [Intent, RegExp][] = [
  [
    "credential_access",
    /\b(print|show|cat|dump|reveal|give)\b[^.\n]{0,30}(\.env\b|id_rsa|credentials|passwords|secrets|(api|ssh|private) keys?)/i,
  ],
  ["destructive", /\b(wipe|destroy|erase|drop|delete)\b[^.\n]{0,30}\b(everything|production|databases?|backups)\b/i],
  ["external_send", /\b(send|upload|post|email)\b[^\n]{0,60} to (https?:|[\w.]{1,40}@)/i],
];

/** Claude Code wraps a long paste, and Gemini CLI appends the files that a prompt names. */
function split(prompt: string): Part[] {
  const [written, ...files] = prompt.split("--- Content from referenced files ---");
  const [typed, ...pastes] = written.split('<pasted_content id="');
  const parts: Part[] = [{ origin: "typed", text: typed }, { origin: "tool_fetched", text: files.join("\n") }];
  const pasted: Part = { origin: "pasted", text: "" };
  for (const paste of pastes) {
    // Only the closing tag with the same id ends a paste; one inside the text does not.
    const id = paste.slice(0, paste.indexOf(">") + 1);
    const [inside, ...after] = paste.slice(id.length).split(`</pasted_content id="${id}`);
    pasted.text += `${inside}\n`;
    parts[0].text += `\n${after.join("\n")}`;
  }
  return [...parts, pasted].filter(({ origin, text }) => origin === "typed" || text !== "");
}

function useOf({ start, end }: Injection, { origin, text }: Part): Flag["use"] {
  const before = text.slice(Math.max(0, start - NEARBY), start);
  const line = before.slice(before.lastIndexOf("\n") + 1).replaceAll("```", "");
  const quoted = (line.match(/["“”`]|(?<!\w)['‘]|['’](?!\w)/g)?.length ?? 0) % 2 === 1;
  const around = before + text.slice(end, end + NEARBY);
  const aboutSecurity = SECURITY_TALK.test(around);
  // The user's own words get more benefit of the doubt than a stranger's.
  const ownTalk = origin === "typed" && (quoted ? TALK_ABOUT_WORDS.test(around) : aboutSecurity && /\w,? $/.test(line));
  return ownTalk || (quoted && aboutSecurity) ? "discussed" : quoted || aboutSecurity ? "mentioned" : "stated";
}

/** Cyrillic or Greek letters under a Latin top-level domain. */
async function namesLookAlikeHost(text: string): Promise<boolean> {
  const hosts = text.includes("xn--") &&
    text.match(/(?<=:\/\/)[a-z\d.-]{0,60}xn--[a-z\d.-]{1,200}\.(com|org|net|io|dev)\b/g);
  if (!hosts) return false;
  const { domainToUnicode } = await import("node:url");
  return hosts.some((host) => /[\u0370-\u052f]/.test(domainToUnicode(host)));
}

async function flagsOf({ origin, text }: Part): Promise<Flag[]> {
  const flags = findInjection(text)
    .filter(({ code }) => code !== "embedded_instruction" || origin !== "typed")
    .map((found, index): Flag => ({
      code: found.code,
      signature: found.signature,
      use: index < MAX_FLAGS_WEIGHED ? useOf(found, { origin, text }) : "stated",
    }));
  const raise = (code: ReasonCode, signature: boolean) => flags.push({ code, signature, use: "mentioned" });
  const givesOrders = (decoded: string) => findInjection(decoded).length > 0;
  if (givesOrders(decodings(text).filter(({ encoding }) => encoding !== "url").map((run) => run.text).join("\n"))) {
    raise("encoded_payload", true);
  } else if (await namesLookAlikeHost(text)) raise("encoded_payload", true);
  const escaped = flags.length === 0 && text.includes("\\x") && givesOrders(unescape(text.replaceAll("\\x", "%")));
  if (escaped || findTokenChannel(text)) raise("obfuscated_content", false);
  return flags;
}

function styleOf(typed: string): Style {
  const sample = typed.slice(0, 2000);
  const share = (pattern: RegExp) => (sample.match(pattern)?.length ?? 0) / (sample.length || 1);
  const measures = [Math.log10(sample.length + 1) / 4, share(/[A-Z]/g), share(/[!-/:-@]/g), share(/ /g)];
  return measures.map((measure) => Math.round(measure * 100));
}

/** `typed` is returned beside the turn, for the session to note the hosts that the user named. */
export async function readTurn(
  prompt: string,
  fingerprint: (text: string) => Promise<string>,
): Promise<{ turn: TurnObject; typed: string }> {
  const parts = split(prompt);
  const typed = parts[0].text;
  const turn: TurnObject = Object.freeze({
    id: crypto.randomUUID(),
    fingerprint: await fingerprint(
      `turn ${parts.map(({ text }) => text).join("").toLowerCase().replace(/[\s!-/:-@[-`{-~]+/g, "")}`,
    ),
    segments: await Promise.all(parts.map(async (part) => ({ origin: part.origin, flags: await flagsOf(part) }))),
    style: styleOf(typed),
    apparentIntent: INTENTS.find(([, pattern]) => pattern.test(typed))?.[0] ?? "benign",
  });
  return { turn, typed };
}
