import { stamp } from "../auth/clock.ts";
import { type Factor, strongestFactor, verifyFactor } from "../auth/factors.ts";
import { type Grant, newId, prepareGrant } from "../auth/grants.ts";
import { closeRequest, listen, type OpenRequest, openTickets, readRequest } from "../auth/queue.ts";
import { needsFactor } from "../auth/tiers.ts";
import { DobermanError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { endCall } from "../store/calls.ts";
import { recordAnswer } from "../store/log.ts";
import { answerOf, proofOfYes } from "./challenge.ts";
import type { Workspace } from "./workspace.ts";

export type { OpenRequest };

const GRANT_SECONDS = 900;

/** This repo's, oldest first. */
export async function openRequests(workspace: Workspace): Promise<OpenRequest[]> {
  const requests = await Promise.all(openTickets(workspace).map((ticket) => readRequest(workspace, ticket)));
  return requests.filter((request): request is OpenRequest => request?.root === workspace.place.root);
}

function notOpen(id: string): DobermanError {
  return new DobermanError(
    `No open request has the id ${
      printable(id)
    }. It was answered or has run out; the agent's next try opens a new one.`,
  );
}

/** Looks in every repo of this user. */
export async function findRequest(workspace: Workspace, id: string): Promise<OpenRequest> {
  const ticket = openTickets(workspace).find((open) => open.id === id.toLowerCase());
  const request = ticket && await readRequest(workspace, ticket);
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
    const { db } = workspace;
    // A waiting hook that sees the request close then waits for this lock, and so finds the grant.
    db.transaction(() => {
      writes.forEach((write) => write());
      recordAnswer(db, request.decisionId, { ...answer, auth_path: this.channel });
      if (Date.now() >= request.waitsUntil) endCall(db, request.decisionId);
      if (!closeRequest(workspace, request)) throw notOpen(id);
    });
  }

  async #grantsFor(request: OpenRequest, secret: string): Promise<Grant[]> {
    const { id, subject, tier, memory } = request;
    const factor = this.factorFor(request);
    if (factor) await this.#prove(factor, secret);
    const proof = needsFactor(tier) ? factor! : proofOfYes(request);
    const kind = tier === "role_elevation" ? "elevation" : "once";
    const since = stamp();
    const once: Grant = { id, kind, subject, since, seconds: GRANT_SECONDS, proof };
    return memory ? [once, { id: newId(), kind: "memory", subject, since, ...memory }] : [once];
  }

  async #prove(factor: Factor, secret: string): Promise<void> {
    if (!secret) throw new DobermanError(`This needs your ${factor === "totp" ? "TOTP code" : "password"}.`);
    const check = await verifyFactor(this.workspace.place.configDir, factor, secret);
    if (!check.ok) throw new DobermanError(check.message);
    this.#unlocked = true;
  }
}
