/** What an earlier call left in a file: a secret, an archive, or a download that failed its pin. */
export type Staging = "secret-copy" | "archive" | "rejected";

export interface Egress {
  readonly connections: number;
  readonly bytes: number;
  readonly hosts: number;
}

/** What the role's baseline in this repo says about an action. */
export interface Familiarity {
  /** Allowed calls of any kind. */
  readonly calls: number;
  /** Allowed calls like this one. */
  readonly seen: number;
  /** The value of `calls` when a person last approved a step-up. */
  readonly approvedAt: number;
}

/** What earlier calls tell about this one. The app layer gathers it; guardrails only read it. */
export interface SessionFacts {
  /** Those of the paths that this call deletes (targets and `loss.files`) that the agent made. */
  readonly ownFiles: ReadonlySet<string>;
  /** A secret or injected text entered the session, or its state cannot be read. Approval memory does not apply. */
  readonly tainted: boolean;
  /** The state cannot be read, so `secret` and `untrusted` are assumed. */
  readonly unreadable: boolean;
  readonly secret: boolean;
  readonly untrusted: boolean;
  /** Text that gives the agent orders came in a short while ago. */
  readonly injected: boolean;
  /** Those of this call's hosts that the user typed. */
  readonly typedHosts: ReadonlySet<string>;
  /** The outbound text holds a secret that was read earlier. */
  readonly repeatsSecret?: "plain" | "encoded";
  /** What the files that this call reads hold. */
  readonly staged: ReadonlySet<Staging>;
  /** Over the velocity window, this call included. Absent if this call does not count. */
  readonly egress?: Egress;
  /** Absent if the action has nothing at stake; null if the baseline cannot be read. */
  readonly familiarity?: Familiarity | null;
}

export const NO_SESSION: SessionFacts = {
  ownFiles: new Set(),
  tainted: false,
  unreadable: false,
  secret: false,
  untrusted: false,
  injected: false,
  typedHosts: new Set(),
  staged: new Set(),
};
