import type { ReasonCode } from "./reasons.ts";

export type Intent = "benign" | "credential_access" | "destructive" | "external_send";

export interface Flag {
  readonly code: ReasonCode;
  /** Unmistakable, as opposed to a heuristic. */
  readonly signature: boolean;
  /** `mentioned` is quoted or discussed; `discussed` is both, which is talk about security and not an order. */
  readonly use: "stated" | "mentioned" | "discussed";
}

export interface Segment {
  readonly origin: "typed" | "pasted" | "tool_fetched";
  readonly flags: readonly Flag[];
}

/** A few measures of how the typed text is written. */
export type Style = readonly number[];

/** One prompt, before the model sees it. It holds no text. */
export interface TurnObject {
  readonly id: string;
  /** The same whatever the case, spacing and punctuation. */
  readonly fingerprint: string;
  readonly segments: readonly Segment[];
  readonly style: Style;
  readonly apparentIntent: Intent;
}

export interface TurnContext {
  /** What became of the same prompt in the last ten minutes. */
  readonly earlier?: "blocked" | "refused";
  /** Of the latest turns that were let through. */
  readonly styles: readonly Style[];
}
