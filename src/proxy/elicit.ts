/** Asking the person through the MCP client's own prompt. */
import { isRecord, type Json } from "../core/json.ts";
import { stableJson } from "../core/text.ts";
import { edited, encode, type Line } from "./wire.ts";

/** A client that nobody is watching declines or cancels by itself, so that counts as "unanswered". */
export type Answer = "yes" | "no" | "unanswered";

const KEY = "doberman_approval";
const MAX_OPEN_QUESTIONS = 100;
export const ANSWER_WITHIN_MS = 5 * 60_000;

export function canElicit(capabilities: Json | undefined): boolean {
  const modes = capabilities?.elicitation;
  return isRecord(modes) && (Boolean(modes.form) || !modes.url);
}

/** The field is required and has no default, because some clients accept an empty form by themselves. */
export function question(message: string): Json {
  const approve = { type: "boolean", title: "Approve this exact call" };
  return { message, requestedSchema: { type: "object", properties: { approve }, required: ["approve"] } };
}

export function answerOf(reply: Json | undefined): Answer {
  const approve = reply?.action === "accept" ? reply.content?.approve : undefined;
  return approve === true ? "yes" : approve === false ? "no" : "unanswered";
}

const identityOf = ({ name, arguments: input }: Json) => stableJson([name, input]);

/** Under 2026-07-28 the question is a result, and the answer comes with a repeat of the call. */
export class OpenQuestions {
  readonly #prefix = `doberman:${crypto.randomUUID()}:`;
  readonly #open = new Map<string, { params: Json; expiresAt: number }>();

  ask({ message: { id, params = {} } }: Line, message: string): string {
    const requestState = this.#prefix + crypto.randomUUID();
    this.#open.set(requestState, { params, expiresAt: Date.now() + ANSWER_WITHIN_MS });
    if (this.#open.size > MAX_OPEN_QUESTIONS) this.#open.delete(this.#open.keys().next().value!);
    const inputRequests = { [KEY]: { method: "elicitation/create", params: question(message) } };
    return encode({ id, result: { resultType: "input_required", inputRequests, requestState } });
  }

  /** Takes our state out of a call and puts the server's back. A state answers once, for the call it was made for. */
  resume(line: Line): { line: Line; answer?: Answer } {
    const { params = {} } = line.message;
    if (!String(params.requestState).startsWith(this.#prefix)) return { line };
    const open = this.#open.get(params.requestState);
    this.#open.delete(params.requestState);
    const valid = open && Date.now() < open.expiresAt && identityOf(open.params) === identityOf(params);
    const { requestState, inputResponses }: Json = valid ? open.params : {};
    const text = edited(line.text, (message) => Object.assign(message.params, { requestState, inputResponses }));
    const answer = valid ? answerOf(params.inputResponses?.[KEY]) : undefined;
    return { line: { text, message: JSON.parse(text) }, answer };
  }
}
