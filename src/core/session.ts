/** What earlier calls tell about this one. The app layer gathers it; guardrails only read it. */
export interface SessionFacts {
  /** Those of this call's `loss.untracked` and `loss.edited` paths that the agent itself made. */
  readonly ownFiles: ReadonlySet<string>;
  /** A secret or injected text entered the session, or its state cannot be read. Approval memory does not apply. */
  readonly tainted: boolean;
}

export const NO_SESSION: SessionFacts = { ownFiles: new Set(), tainted: false };
