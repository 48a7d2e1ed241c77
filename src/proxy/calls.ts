import { type CallRequest, guardCall } from "../app/guard.ts";
import type { SecurityObject } from "../core/action.ts";
import type { Json } from "../core/json.ts";
import { type Answer, ANSWER_WITHIN_MS, answerOf, canElicit, OpenQuestions, question } from "./elicit.ts";
import type { Link } from "./link.ts";
import type { Tools } from "./tools.ts";
import { type Line, metaOf, refusal } from "./wire.ts";

/** Clients commonly give up on a request after a minute. */
const QUEUE_WAIT_MS = 50_000;

export interface PassedCall {
  request: CallRequest;
  action: SecurityObject;
}

export type Ruling = { forward: string; call: PassedCall } | { reply: string };

export function requestFor({ name, cwd }: Link, tool: string, input: Json = {}): CallRequest {
  const call = { tool: `mcp__${name}__${tool}`, input, cwd };
  return { call, entrance: "proxy", hostCanAsk: false, deadline: Date.now() + QUEUE_WAIT_MS };
}

/** Decides each `tools/call`, asking a person where that takes one. */
export class Calls {
  /** From `initialize`. A 2026-07-28 request brings its own. */
  capabilities?: Json;
  readonly #questions = new OpenQuestions();

  constructor(private readonly link: Link, private readonly tools: Tools) {}

  async judge(received: Line, signal: AbortSignal): Promise<Ruling> {
    const { line, answer } = this.#questions.resume(received);
    return await this.#judge(line, signal, answer);
  }

  async #judge(line: Line, signal: AbortSignal, answer?: Answer): Promise<Ruling> {
    const { params = {} } = line.message;
    const refuse = (text: string) => ({ reply: refusal(line.message, text) });
    if (answer === "no") return refuse("The user did not approve this call. Do not repeat it.");

    const request: CallRequest = {
      results: await this.tools.objections(params),
      ...requestFor(this.link, params.name, params.arguments ?? {}),
      hostCanAsk: !answer && canElicit(metaOf(params, "clientCapabilities") ?? this.capabilities),
      confirmed: answer === "yes",
      signal,
    };
    const { kind, message, warnings, action } = await guardCall(this.link.workspace, request);
    warnings.forEach(this.link.warn);
    if (kind === "pass") return { forward: line.text, call: { request, action } };
    if (kind === "deny") return refuse(message);
    if (metaOf(params, "protocolVersion")) return { reply: this.#questions.ask(line, message) };

    const patience = AbortSignal.any([signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]);
    const reply = await this.link.client.request("elicitation/create", question(message), patience);
    return signal.aborted ? refuse("The call was cancelled.") : this.#judge(line, signal, answerOf(reply));
  }
}
