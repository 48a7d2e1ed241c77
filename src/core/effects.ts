import type { CanonicalPath } from "./canonical.ts";
import type { Finding } from "./result.ts";

/** A `pattern` stands for whatever it matches; an `unknown` path is known only up to some folder, if that. */
export type Certainty = "literal" | "pattern" | "unknown";

export interface Target extends CanonicalPath {
  readonly certainty: Certainty;
}

/** Where data came from (`shell` is an interactive one). Origins follow it through pipes, variables, encoders and files written in the call. */
export type Origin = "file" | "archive" | "secret" | "secret-variable" | "environment" | "download" | "shell";

export interface ReadEffect {
  kind: "read";
  target: Target;
  /** The path is a secret store. */
  secret: boolean;
  folder: boolean;
}

export interface WriteEffect {
  kind: "write";
  target: Target;
  /** Something is there already. */
  exists: boolean;
  /** What is there stays as it is, as with `chmod`. */
  keeps?: boolean;
  origins: readonly Origin[];
}

/** What git and the file system say would be lost. Paths are absolute. */
export interface Loss {
  /** Files that are not ignored. */
  files: readonly string[];
  edited: readonly string[];
  /** Untracked files swept up by a folder or a pattern, not named one by one. */
  untracked: readonly string[];
  /** Ignored files that cannot be built again: keys and databases. */
  irreplaceable: number;
}

export interface DeleteEffect {
  kind: "delete";
  target: Target;
  exists: boolean;
  recursive: boolean;
  /** The content lives on under another name. */
  moved: boolean;
  /** Known inside the repo, where git could answer. */
  loss?: Loss;
}

export interface Destination {
  /** Lower case and IDNA-normalised; empty when the call does not name one. */
  host: string;
  /** `implied` is a program's own service or default registry; `address` is a public raw IP. */
  scope: "loopback" | "private" | "address" | "named" | "implied" | "unknown";
  credentials?: boolean;
}

export interface SendEffect {
  kind: "send";
  /** `service` is a signed-in client such as `gh`, or an MCP tool. */
  channel: "http" | "socket" | "dns" | "git" | "package" | "service";
  destination: Destination;
  /** It leaves this machine. */
  external: boolean;
  /** It carries a body, as opposed to only asking for something. */
  upload: boolean;
  /** All the outbound text that is known: URL, headers, body. */
  text: string;
  origins: readonly Origin[];
  /** Origins of what is sent as a credential (an auth header), kept apart from `origins`. */
  authOrigins?: readonly Origin[];
  /** A proxy, a resolver override or another registry changes the route. */
  rerouted?: boolean;
  /** A package fetch that is one of several commands. */
  chained?: boolean;
  /** A git remote's URL, looked up only when the policy trusts some. */
  remote?: string;
}

export interface ExecuteEffect {
  kind: "execute";
  program: string;
}

/** What a command rule's table entry says about a command that matches it. */
export type Ruling = Pick<Finding, "rule" | "verdict" | "risk" | "reason" | "explanation" | "safer" | "stake">;

/**
 * An effect that a rule in `policies/rules` describes. `discard` loses local work or history, `destroy-remote` a
 * resource elsewhere, `opaque` runs unreadable code, and `hazard` is anything else.
 */
export interface RuledEffect {
  kind: "discard" | "destroy-remote" | "opaque" | "hazard";
  ruling: Ruling;
}

export type Effect = ReadEffect | WriteEffect | DeleteEffect | SendEffect | ExecuteEffect | RuledEffect;

export function effectsOf<K extends Effect["kind"]>(
  effects: readonly Effect[],
  ...kinds: K[]
): (Effect & { kind: K })[] {
  return effects.filter((effect): effect is Effect & { kind: K } => kinds.includes(effect.kind as K));
}
