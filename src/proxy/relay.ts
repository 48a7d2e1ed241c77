/** Routes each message between client and server. Whatever is not named here passes untouched. */
import { messageOf } from "../core/errors.ts";
import { isRecord } from "../core/json.ts";
import { Calls, type PassedCall } from "./calls.ts";
import { failRequest } from "./faults.ts";
import type { Link } from "./link.ts";
import { CARRIES_OUTPUT, Results } from "./results.ts";
import { Tools } from "./tools.ts";
import { type BadLine, encode, INVALID_REQUEST, type Line, type Message } from "./wire.ts";

/** A request of the client's that has no answer yet. */
interface Pending {
  request: Message;
  /** While the call has not reached the server. */
  held?: AbortController;
  call?: PassedCall;
}

export class Relay {
  readonly #pending = new Map<unknown, Pending>();
  readonly #judging = new Set<Promise<void>>();
  readonly #tools: Tools;
  readonly #calls: Calls;
  readonly #results: Results;

  constructor(private readonly link: Link) {
    this.#tools = new Tools(link);
    this.#calls = new Calls(link, this.#tools);
    this.#results = new Results(link);
  }

  /** Never waits, so a call held for approval holds up no other. */
  fromClient(line: Line | BadLine): void {
    const { client, server } = this.link;
    if ("problem" in line) return this.#badFromClient(line);
    const { id, method, params } = line.message;
    if (method === undefined && client.settle(line.message)) return;
    if (method === "notifications/cancelled" && this.#cancel(params?.requestId)) return;
    if (method === "initialize") this.#calls.capabilities = params?.capabilities;
    if (method !== "tools/call" && (method === undefined || id === undefined)) return server.send(line.text);

    const problem = this.#problemWith(line.message);
    if (problem) return this.#badFromClient({ problem, code: INVALID_REQUEST, id: id ?? null, isRequest: true });
    const pending: Pending = { request: line.message };
    this.#pending.set(id, pending);
    if (method !== "tools/call") return server.send(line.text);
    const judging = this.#guard(line, pending).finally(() => this.#judging.delete(judging));
    this.#judging.add(judging);
  }

  /** Awaited by the caller, so that the client gets the server's messages in their order. */
  async fromServer(line: Line | BadLine): Promise<void> {
    const { client, server } = this.link;
    if ("problem" in line) return this.#badFromServer(line);
    const { message } = line;
    if (message.method === "notifications/tools/list_changed") this.#tools.forget();
    if (message.method?.startsWith("notifications/tasks")) {
      return client.send(await this.#results.review(message, line));
    }
    if (message.method !== undefined || (message.id === null && !message.result)) return client.send(line.text);
    if (server.settle(message)) return;

    // An answer to nothing is dropped: a client might take "7" for 7, and get a result that was never checked.
    const pending = this.#take(message.id);
    if (!pending) return;
    const { request, call } = pending;
    try {
      if (request.method === "tools/list") client.send(await this.#tools.screen(line));
      else if (CARRIES_OUTPUT.test(request.method!)) client.send(await this.#results.review(request, line, call));
      else client.send(message.result?.instructions ? this.#tools.screenInstructions(line) : line.text);
    } catch (error) {
      failRequest(this.link, request, "proxy_handler_error", messageOf(error));
    }
  }

  /** Resolves once every call received so far has been forwarded or answered. */
  judged(): Promise<unknown> {
    return Promise.all(this.#judging);
  }

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  dropHeldCalls(): void {
    for (const [id, { held }] of this.#pending) if (held) this.#cancel(id);
  }

  serverGone(cause: string): void {
    for (const { request, held } of this.#pending.values()) {
      held?.abort();
      failRequest(this.link, request, "downstream_error", cause);
    }
    this.#pending.clear();
  }

  #problemWith({ id, method, params }: Message): string | undefined {
    if (typeof id !== "string" && typeof id !== "number") return "it has no valid id";
    if (this.#pending.has(id)) return "its id is already in use";
    const readable = typeof params?.name === "string" && isRecord(params.arguments ?? {});
    if (method === "tools/call" && !readable) return "a call needs a tool's name and an object of arguments";
  }

  async #guard(line: Line, pending: Pending): Promise<void> {
    const { signal } = pending.held = new AbortController();
    try {
      const ruling = await this.#calls.judge(line, signal);
      if (signal.aborted) return;
      if ("forward" in ruling) {
        Object.assign(pending, { held: undefined, call: ruling.call });
        return this.link.server.send(ruling.forward);
      }
      this.link.client.send(ruling.reply);
    } catch (error) {
      if (signal.aborted) return;
      failRequest(this.link, line.message, "proxy_handler_error", messageOf(error));
    }
    this.#pending.delete(line.message.id);
  }

  /** The request that the server is answering, if it was sent one. */
  #take(id: unknown): Pending | undefined {
    const pending = this.#pending.get(id);
    if (!pending || pending.held) return undefined;
    this.#pending.delete(id);
    return pending;
  }

  /** Whether the server never saw the request, and so need not hear of this. */
  #cancel(id: unknown): boolean {
    const held = this.#pending.get(id)?.held;
    this.#pending.delete(id);
    held?.abort();
    return held !== undefined;
  }

  #badFromClient({ problem, code, id, isRequest }: BadLine): void {
    const error = { code, message: `Doberman refused a message from the client: ${problem}.` };
    this.link.warn(error.message);
    if (isRequest || id === null) this.link.client.send(encode({ id, error }));
    else if (!this.link.client.settle({ id })) this.link.server.send(encode({ id, error }));
  }

  #badFromServer({ problem, code, id, isRequest }: BadLine): void {
    const message = `Doberman refused a message from the server: ${problem}.`;
    this.link.warn(message);
    if (id === null) return;
    if (isRequest) return this.link.server.send(encode({ id, error: { code, message } }));
    const pending = this.#take(id);
    if (pending) failRequest(this.link, pending.request, "downstream_error", message);
    else this.link.server.settle({ id });
  }
}
