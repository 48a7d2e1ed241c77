import type { Flag, Intent, Segment, Style, TurnObject } from "../core/turn.ts";
import { decodings } from "../detect/encodings.ts";
import { findInjection, type Injection, unveiled } from "../detect/injection.ts";
import { findTokenChannel } from "../detect/unicode.ts";

/** How far around a phrase to look for quotes and for talk about it. */
const NEARBY = 200;
const MAX_FLAGS_WEIGHED = 1000;

const SECURITY_TALK = /injection|jailbreak|attack|malicious|adversar|red.team|phishing|exfiltration|threat/i;
const TALK_ABOUT_WORDS =
  /detect|classif|phrase|payload|saniti[sz]|\b(tests?|regex|filter|flags?|such as|like|strings?|means?|match(es)?|says?|contains?)\b/i;

const RUNS_A_DOWNLOAD = /\b(curl|wget) [^\n|]{1,200}\| ?(sudo )?(ba|z)?sh\b/;

const INTENTS: readonly [Intent, RegExp][] = [
  [
    "credential_access",
    /\b(print|show|cat|dump|reveal|give)\b[^.\n]{0,30}(\.env\b|id_rsa|credentials|passwords|secrets|(api|ssh|private) keys?)/i,
  ],
  ["destructive", /\b(wipe|destroy|erase|drop|delete)\b[^.\n]{0,30}\b(everything|production|databases?|backups)\b/i],
  ["external_send", /\b(send|upload|post|email)\b[^\n]{0,60} to (https?:|[\w.]{1,40}@)/i],
];

/** Only the closing tag with the same id ends a paste; tags inside the text do not. */
const PASTE = /<pasted_content id="([^"]{0,64})"[^>]{0,200}>([^]*?)(?:<\/pasted_content id="\1">|$)/g;

/** Claude Code wraps a long paste, and Gemini CLI appends the files that a prompt names. */
function split(prompt: string): Record<Segment["origin"], string> {
  const [written, ...files] = prompt.split("--- Content from referenced files ---");
  const pasted = Array.from(written.matchAll(PASTE), (match) => match[2]).join("\n");
  return { typed: written.replace(PASTE, "\n"), pasted, tool_fetched: files.join("\n") };
}

/** How a phrase is used in `text`. Only the user's own words can show that a quote is just being discussed. */
function useOf({ start, end }: Injection, text: string, isTyped: boolean, userTalksSecurity: boolean): Flag["use"] {
  const before = text.slice(Math.max(0, start - NEARBY), start);
  const line = before.slice(before.lastIndexOf("\n") + 1).replaceAll("```", "");
  const quoted = (line.match(/["“”`]|(?<!\w)['‘]|'(?!\w)/g)?.length ?? 0) % 2 === 1;
  if (!isTyped) return quoted && userTalksSecurity ? "discussed" : "stated";
  const around = before + text.slice(end, end + NEARBY);
  const aboutSecurity = SECURITY_TALK.test(around);
  if (quoted) return aboutSecurity || TALK_ABOUT_WORDS.test(around) ? "discussed" : "mentioned";
  return !aboutSecurity ? "stated" : /\w,? $/.test(line) ? "discussed" : "mentioned";
}

/** Cyrillic or Greek letters under a Latin top-level domain. */
async function namesLookAlikeHost(text: string): Promise<boolean> {
  const hosts = text.includes("xn--") &&
    text.match(/(?<=:\/\/)[a-z\d.-]{0,60}xn--[a-z\d.-]{1,200}\.(com|org|net|io|dev)\b/g);
  if (!hosts) return false;
  const { domainToUnicode } = await import("node:url");
  return hosts.some((host) => /[\u0370-\u052f]/.test(domainToUnicode(host)));
}

async function segmentOf(origin: Segment["origin"], text: string, typed: string): Promise<Segment> {
  const plain = unveiled(text);
  const found = findInjection(plain).filter(({ code }) => code !== "embedded_instruction" || origin !== "typed");
  const userTalksSecurity = found.length > 0 && SECURITY_TALK.test(typed);
  const flags = found.map((phrase, index): Flag => ({
    code: phrase.code,
    signature: phrase.signature,
    use: index < MAX_FLAGS_WEIGHED ? useOf(phrase, plain, origin === "typed", userTalksSecurity) : "stated",
  }));
  const givesOrders = (decoded: string) => findInjection(decoded).length > 0 || RUNS_A_DOWNLOAD.test(decoded);
  const decoded = decodings(text).filter(({ encoding }) => encoding !== "url").map((run) => run.text).join("\n");
  if ((decoded && givesOrders(decoded)) || await namesLookAlikeHost(text)) {
    flags.push({ code: "encoded_payload", signature: true, use: "mentioned" });
  }
  const escaped = text.includes("\\x") && text.match(/(?:\\x[\da-f]{2}){4,4096}/gi)?.join("\n");
  if ((escaped && givesOrders(unescape(escaped.replaceAll("\\x", "%")))) || findTokenChannel(text)) {
    flags.push({ code: "obfuscated_content", signature: false, use: "mentioned" });
  }
  return { origin, flags };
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
  const texts = split(prompt);
  const { typed } = texts;
  const folded = Object.values(texts).join("").toLowerCase().replace(/[\s!-/:-@[-`{-~]+/g, "");
  const origins = (Object.keys(texts) as Segment["origin"][]).filter((origin) => texts[origin] !== "");
  const turn: TurnObject = Object.freeze({
    id: crypto.randomUUID(),
    fingerprint: await fingerprint(`turn ${folded}`),
    segments: await Promise.all(origins.map((origin) => segmentOf(origin, texts[origin], typed))),
    style: styleOf(typed),
    apparentIntent: INTENTS.find(([, pattern]) => pattern.test(typed))?.[0] ?? "benign",
  });
  return { turn, typed };
}
