import { messageOf } from "../core/errors.ts";
import { guardrailResult } from "../core/result.ts";
import { appendDecision } from "../store/log.ts";
import type { Link } from "./link.ts";
import { type Message, refusal } from "./wire.ts";

const EXPLANATIONS = {
  downstream_error: "The MCP server failed before it answered, so the request may or may not have run.",
  proxy_handler_error: "Doberman could not check this request or its answer, so it stopped it.",
};

/** Answers a request that will get no answer from the server, and logs it if it was a tool call. */
export function failRequest(link: Link, request: Message, reason: keyof typeof EXPLANATIONS, cause: string): void {
  const explanation = EXPLANATIONS[reason];
  try {
    const result = guardrailResult({ rule: "mcp.fault", verdict: "BLOCK", risk: "medium", reason, explanation });
    const details = { action_type: "other", entrance: "proxy" } as const;
    if (request.method === "tools/call") appendDecision(link.workspace.db, result, details);
  } catch (error) {
    link.warn(messageOf(error));
  }
  link.client.send(refusal(request, `${explanation} ${cause} (${reason})`));
}
