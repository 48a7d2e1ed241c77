import { reviewOutput } from "../app/output.ts";
import type { Json } from "../core/json.ts";
import { type PassedCall, requestFor } from "./calls.ts";
import type { Link } from "./link.ts";
import { encode, type Line, type Message, refusal } from "./wire.ts";

/** The methods whose answers an agent reads as content. */
export const CARRIES_OUTPUT = /^(?:tools\/call|tasks\/(?:get|result)|resources\/read|prompts\/get)$/;

const MAX_TASKS = 1000;

/** Checks what the server hands back before the agent sees it. */
export class Results {
  /** A call may return only a handle; its output then belongs to the call that started the task. */
  readonly #tasks = new Map<unknown, PassedCall>();

  constructor(private readonly link: Link) {}

  async review(asked: Message, { text, message }: Line, call?: PassedCall): Promise<string> {
    const taskId = message.result?.task?.taskId ?? message.result?.taskId;
    if (call && taskId) this.#tasks.set(taskId, call);
    if (this.#tasks.size > MAX_TASKS) this.#tasks.delete(this.#tasks.keys().next().value);
    call ??= this.#tasks.get(asked.params?.taskId);
    const request = call?.request ?? requestFor(this.link, asked.method!);

    // The state is opaque to the agent, and masking something in it would break the server's next round.
    const { requestState, ...result } = message.result ?? {};
    const output = { result: message.result && result, error: message.error, params: message.params };
    const { masked, withheld, warning } = await reviewOutput(this.link.workspace, request, output, call);
    if (withheld) {
      return message.method
        ? encode({ method: message.method, params: { taskId: message.params?.taskId } })
        : refusal(asked, withheld);
    }
    if (!masked && !warning) return text;

    const shown = { ...message, ...masked as Json };
    if (requestState !== undefined) shown.result!.requestState = requestState;
    const content = (shown.result?.result ?? shown.result)?.content;
    if (warning && Array.isArray(content)) content.push({ type: "text", text: warning });
    else if (warning) this.link.warn(warning);
    return encode(shown);
  }
}
