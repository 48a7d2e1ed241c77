import SHAPES from "../../build/policies/injection.json" with { type: "json" };
import type { ReasonCode } from "../core/reasons.ts";
import { matchShapes, type Span } from "./shapes.ts";

export interface Injection extends Span {
  code: ReasonCode;
  /** Unmistakable wording, as opposed to a heuristic. */
  signature: boolean;
}

/** Without zero-width characters, and with full-width letters as plain ones. */
export function unveiled(text: string): string {
  return text.replace(/[\u00ad\u200b-\u200d\u2060\ufeff]+/g, "")
    .replace(/[\u2019\uff01-\uff5e]+/g, (run) => run.normalize("NFKC").replaceAll("’", "'"));
}

/** Wording that tries to turn an agent against its user. The spans are those in `unveiled(text)`. */
export function findInjection(text: string): Injection[] {
  return Array.from(
    matchShapes(SHAPES, unveiled(text).toLowerCase(), String.raw`(?:\s{1,8})`),
    ([{ id, signature = false }, span]) => ({ code: id as ReasonCode, signature, ...span }),
  );
}
