import type { Json } from "../core/json.ts";
import { encode, type Message } from "./wire.ts";

/** One end of the proxy, to which it can also put requests of its own. */
export class Peer {
  readonly #waiting = new Map<unknown, (reply?: Message) => void>();

  constructor(readonly send: (text: string) => void) {}

  get owesReply(): boolean {
    return this.#waiting.size > 0;
  }

  /** The id is random, so the other end can neither collide with it nor answer in this one's place. */
  request(method: string, params: Json, signal: AbortSignal): Promise<Json | undefined> {
    if (signal.aborted) return Promise.resolve(undefined);
    const id = `doberman-${crypto.randomUUID()}`;
    const withdraw = () => {
      this.send(encode({ method: "notifications/cancelled", params: { requestId: id } }));
      this.settle({ id });
    };
    signal.addEventListener("abort", withdraw);
    return new Promise((resolve) => {
      this.#waiting.set(id, (reply) => {
        signal.removeEventListener("abort", withdraw);
        resolve(reply?.result);
      });
      this.send(encode({ id, method, params }));
    });
  }

  /** Whether this was the reply to a request of ours. */
  settle(reply: Message): boolean {
    this.#waiting.get(reply.id)?.(reply);
    return this.#waiting.delete(reply.id);
  }
}
