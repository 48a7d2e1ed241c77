import type { SecurityObject } from "../core/action.ts";
import type { EvalContext, Guardrail } from "../core/context.ts";
import { effectsOf, type Target } from "../core/effects.ts";
import { blockWhenStrict } from "../core/verdict.ts";
import { decodings, hasEncodedBlob, hasEncodedLabels, looksRandom } from "../detect/encodings.ts";
import { findPersonalData } from "../detect/personal.ts";
import { findSecrets, isIssued, mayHoldRandomValue, type Secret } from "../detect/secrets.ts";
import { findTokenChannel, hasTerminalTricks } from "../detect/unicode.ts";
import { guardrail, type Objection, onEffects } from "./define.ts";
import { outbound } from "./egress.ts";

/** More encoded text than this in a request that has no body is cargo, not an id or a cursor. */
const MAX_ENCODED_IN_URL = 200;

const USE_A_VARIABLE = "Read the value from the environment or a secret manager, or use an obvious placeholder.";

/** The one file that the call writes, for a policy exception to name. */
function writtenFile({ effects }: SecurityObject) {
  const writes = effectsOf(effects, "write");
  return writes.length === 1 ? writes[0].target : undefined;
}

function* secretsLeaving(action: SecurityObject): Iterable<Objection> {
  for (const { text, destination } of outbound(action)) {
    // A database's own address is how one signs in to it; the destination rules ask about that.
    const secrets = findSecrets(text).filter(({ kind }) => !(kind === "database-url" && destination.credentials));
    const strong = secrets.find((secret) => secret.strong);
    if (strong) {
      yield {
        rule: "content.secret-leaving",
        verdict: "BLOCK",
        risk: "critical",
        reason: strong.encoded ? ["secret_exfiltration", "encoded_exfiltration"] : "secret_exfiltration",
        explanation: "A credential would leave this machine.",
        safer: "Leave the credential out, or use a client that is already signed in.",
      };
    } else if (secrets.some(({ value }) => value.length >= 20 && looksRandom(value))) {
      yield {
        rule: "content.possible-secret-leaving",
        verdict: "AUTH",
        risk: "high",
        reason: "possible_high_entropy_secret",
        explanation: "A random-looking value that may be a credential would leave this machine.",
      };
    }
  }
}

function* secretsInTheOpen(action: SecurityObject): Iterable<Objection> {
  const secrets = action.texts.filter(mayHoldRandomValue).flatMap((text) => findSecrets(text)).filter(({ strong }) =>
    strong
  );
  if (secrets.length > 0) yield* objectionsTo(secrets, writtenFile(action));
}

function* objectionsTo(secrets: Secret[], about?: Target): Iterable<Objection> {
  const madeUpHere = /test|spec|fixture|mock|example|\.env|lock|\.(md|map|snap)$/i.test(about?.relative ?? "");
  const shared = { verdict: "AUTH", risk: "high", safer: USE_A_VARIABLE, about } as const;
  if (secrets.some(isIssued)) {
    const explanation = "The call holds a credential in the clear.";
    yield { ...shared, rule: "content.credential", reason: "sensitive_secret_access", explanation };
  } else if (about && !madeUpHere && secrets.some(({ value }) => value.length >= 24 && looksRandom(value))) {
    const explanation = "A random-looking value would be written under a secret's name.";
    yield { ...shared, rule: "content.possible-secret", reason: "possible_high_entropy_secret", explanation };
  }
}

function* dataLeaving(action: SecurityObject): Iterable<Objection> {
  for (const { text, destination, upload } of outbound(action)) {
    const decoded = decodings(text);
    const label = findPersonalData([text, ...decoded.map((run) => run.text)].join("\n"));
    if (label) {
      yield {
        rule: "content.personal-data",
        verdict: "AUTH",
        risk: "high",
        reason: "pii_data_class_egress",
        explanation: `The call would send ${label} off this machine.`,
      };
    }
    const cargo = !upload && decoded.some((run) => run.encoding !== "url" && run.text.length > MAX_ENCODED_IN_URL);
    if (cargo || hasEncodedLabels(destination.host)) {
      yield {
        rule: "content.encoded-address",
        verdict: "AUTH",
        risk: "high",
        reason: "encoded_exfiltration",
        explanation: "The host name or URL carries encoded data.",
      };
    }
  }
}

function* hiddenText(action: SecurityObject, { policy }: EvalContext): Iterable<Objection> {
  const sent = outbound(action).map(({ text }) => text);
  const channels = [...new Set([action.tool, ...action.texts, ...sent])].map(findTokenChannel);
  const about = writtenFile(action);
  if (channels.includes("hard")) {
    yield {
      rule: "content.hidden-text",
      verdict: sent.length > 0 ? "BLOCK" : blockWhenStrict(policy.mode),
      risk: "high",
      reason: "smuggled_token_channel",
      explanation: "The call holds invisible characters that can carry hidden text.",
      safer: "Remove them, or write them as escapes such as \\u200b.",
      about,
    };
  } else if (policy.enforcement !== "off" && (channels.includes("soft") || hasTerminalTricks(action.command ?? ""))) {
    yield {
      rule: "content.odd-characters",
      verdict: "AUTH",
      risk: "medium",
      reason: "anomalous_token_pattern",
      explanation: "The call holds look-alike, invisible or control characters where they do not belong.",
      safer: "Use plain letters, or write the characters as escapes.",
      about,
    };
  }
}

/** Files hold blobs for many good reasons, so only those that are sent or run count. */
function* encodedBlobs(action: SecurityObject): Iterable<Objection> {
  const run = effectsOf(action.effects, "write").length === 0 ? action.command ?? "" : "";
  if ([run, ...outbound(action).map(({ text }) => text)].some(hasEncodedBlob)) {
    yield {
      rule: "content.encoded-blob",
      verdict: "AUTH",
      risk: "medium",
      reason: "oversized_encoded_blob",
      explanation: "The call carries a large encoded blob that cannot be reviewed.",
    };
  }
}

export const CONTENT_FLOOR: readonly Guardrail[] = [
  ...onEffects(["send"], () => guardrail(secretsLeaving), () => guardrail(dataLeaving)),
  guardrail(secretsInTheOpen),
  guardrail(hiddenText),
];
export const CONTENT_DISCRETIONARY: readonly Guardrail[] = [guardrail(encodedBlobs)];
