import { type Factor, strongestFactor, verifyFactor } from "../auth/factors.ts";
import { type Grant, prepareGrant } from "../auth/grants.ts";
import { listen, type OpenRequest, queueOf } from "../auth/queue.ts";
import { newItem } from "../auth/shelf.ts";
import { needsFactor } from "../auth/tiers.ts";
import { DobermanError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { recordAnswer } from "../store/log.ts";
import { answerOf, proofOfYes } from "./challenge.ts";
import type { Workspace } from "./workspace.ts";

export type { OpenRequest };

const GRANT_SECONDS = 900;

/** This repo's, oldest first. */
export async function openRequests(workspace: Workspace): Promise<OpenRequest[]> {
  return (await queueOf(workspace).list()).filter(({ root }) => root === workspace.place.root);
}

function notOpen(id: string): DobermanError {
  const why = "It was answered or has run out; the agent's next try opens a new one.";
  return new DobermanError(`No open request has the id ${printable(id)}. ${why}`);
}

/** Looks in every repo of this user. */
export async function findRequest(workspace: Workspace, id: string): Promise<OpenRequest> {
  const request = (await queueOf(workspace).list()).find((open) => open.id === id.toLowerCase());
  if (!request) throw notOpen(id);
  return request;
}

/** One person's place to answer: a terminal, the TUI or a dashboard page. `channel` names it in the log. */
export class Approver {
  #unlocked = false;

  constructor(private readonly workspace: Workspace, private readonly channel: string) {}

  /** The factor that is still needed before this approver can listen. */
  get locked(): Factor | null {
    return this.#unlocked ? null : strongestFactor(this.workspace.place.configDir);
  }

  async unlock(secret: string): Promise<void> {
    if (this.locked) await this.#prove(this.locked, secret);
  }

  /** Hooks wait for an answer until the returned function is called. */
  listen(): () => void {
    if (this.locked) throw new DobermanError("Unlock the approver before it listens.");
    return listen(this.workspace);
  }

  /** The factor that a yes to this request needs. */
  factorFor({ tier }: OpenRequest): Factor | null {
    if (needsFactor(tier)) return strongestFactor(this.workspace.place.configDir) ?? "password";
    return tier === "soft_confirm" ? null : this.locked;
  }

  async answer(id: string, yes: boolean, secret = ""): Promise<void> {
    const { workspace } = this;
    const request = await findRequest(workspace, id);
    if (request.root !== workspace.place.root) throw notOpen(id);
    const grants = yes ? await this.#grantsFor(request, secret) : [];
    const writes = await Promise.all(grants.map((grant) => prepareGrant(workspace, grant)));
    const answer = yes ? answerOf(grants[0]) : { auth_result: "denied", human_confirmed: false } as const;
    const queue = queueOf(workspace);
    // The lock makes the first answer the only one. The grant comes before the close, which a waiting call looks for.
    workspace.db.transaction(() => {
      if (!queue.has(request)) throw notOpen(id);
      recordAnswer(workspace.db, request.decisionId, { ...answer, auth_path: this.channel });
      for (const write of writes) write();
      queue.remove(request);
    });
  }

  async #grantsFor(request: OpenRequest, secret: string): Promise<Grant[]> {
    const { id, subject, tier, memory } = request;
    const factor = this.factorFor(request);
    if (factor) await this.#prove(factor, secret);
    const proof = needsFactor(tier) ? factor! : proofOfYes(request);
    const kind = tier === "role_elevation" ? "elevation" : "once";
    const once: Grant = { ...newItem(this.workspace, subject, GRANT_SECONDS), id, kind, proof };
    return memory ? [once, { ...once, ...memory, kind: "memory" }] : [once];
  }

  async #prove(factor: Factor, secret: string): Promise<void> {
    if (!secret) throw new DobermanError(`This needs your ${factor === "totp" ? "TOTP code" : "password"}.`);
    const check = await verifyFactor(this.workspace.place.configDir, factor, secret);
    if (!check.ok) throw new DobermanError(check.message);
    this.#unlocked = true;
  }
}
