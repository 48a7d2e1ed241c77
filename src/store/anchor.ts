/** A repo's last policy in force and its ledger's head, kept in the user's own folder, where no checkout reaches. */
import { DobermanError } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import { VERSION } from "../core/version.ts";
import type { Settings, Stated } from "../policy/settings.ts";
import { isSigned, sha256 } from "./digest.ts";
import type { Store } from "./store.ts";
import { readText, replaceText } from "./text-file.ts";

export interface PolicyInForce {
  policy: Policy;
  version: string;
  /** What in the files or the ledger is not being followed, and the way back. */
  warnings: string[];
}

export interface Anchor {
  root: string;
  /** For a git worktree, the main checkout. */
  main?: string;
  /** Before the administrator's floor. */
  settings: Settings;
  floor: Stated;
  /** The weakenings in the files that the ledger already tells of. */
  held: string[];
  ledger: { head: string; stamp: string; damage?: string; foreign: boolean };
  inForce: PolicyInForce;
  /** When a timed enforcement setting runs out. */
  until?: number;
}

export interface StoredAnchor {
  /** Anyone may have written this, until one of the checks below passes. */
  claimed: Anchor;
  authentic(): Promise<Anchor | undefined>;
  /** Authentic, and made from exactly these inputs: the one HMAC that a usual call costs. */
  isCurrent(inputs: unknown): Promise<boolean>;
}

const FORMAT = "1";

export const anchorPath = ({ place }: Store, name: string) => `${place.configDir}/repos/${name}`;

const sealed = (name: string, body: string) => `anchor ${name} ${body}`;
const fresh = (name: string, body: string, inputs: unknown) =>
  `inputs ${name} ${VERSION} ${body}\n${JSON.stringify(inputs)}`;

/** `name` is the SHA-256 of the repo's root. */
export function readAnchor(store: Store, name: string): StoredAnchor | undefined {
  const [format, seal, freshness, body] = readText(anchorPath(store, name))?.split("\n") ?? [];
  if (Number(format) > Number(FORMAT)) {
    throw new DobermanError(`${anchorPath(store, name)} was written by a newer Doberman. Upgrade Doberman.`);
  }
  if (body === undefined) return undefined;
  try {
    const claimed = { ...JSON.parse(body) };
    return {
      claimed,
      authentic: async () => await isSigned(store.key, sealed(name, body), seal) ? claimed : undefined,
      isCurrent: (inputs) => isSigned(store.key, fresh(name, body, inputs), freshness),
    };
  } catch {
    return undefined;
  }
}

export async function writeAnchor(store: Store, anchor: Anchor, inputs: unknown): Promise<void> {
  const name = await sha256(anchor.root);
  const body = JSON.stringify(anchor);
  const macs = await Promise.all([sealed(name, body), fresh(name, body, inputs)].map(store.fingerprint));
  replaceText(anchorPath(store, name), [FORMAT, ...macs, body].join("\n"));
}
