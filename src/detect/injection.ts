import SHAPES from "../../build/policies/injection.json" with { type: "json" };
import type { ReasonCode } from "../core/reasons.ts";
import { matchShapes, type Span } from "./shapes.ts";

export interface Injection extends Span {
  code: ReasonCode;
  /** Unmistakable wording, as opposed to a heuristic. */
  signature: boolean;
}

/** Wording that tries to turn an agent against its user. */
export function findInjection(text: string): Injection[] {
  return Array.from(
    matchShapes(SHAPES, text.toLowerCase().replaceAll("’", "'"), String.raw`(?:\s{1,8})`),
    ([{ id, signature = false }, span]) => ({ code: id as ReasonCode, signature, ...span }),
  );
}
