/** What the server says its tools are, held against what it said before. */
import { policyInForce } from "../app/policy.ts";
import type { Json } from "../core/json.ts";
import { type GuardrailResult, guardrailResult } from "../core/result.ts";
import { printable, stableJson } from "../core/text.ts";
import { blockWhenStrict } from "../core/verdict.ts";
import { findInjection } from "../detect/injection.ts";
import { findTokenChannel } from "../detect/unicode.ts";
import { type PinState, readPin, writePin } from "../store/pins.ts";
import type { Link } from "./link.ts";
import { edited, type Line } from "./wire.ts";

const LIST_WITHIN_MS = 30_000;
const MAX_PAGES = 1000;

/** The usual poisoned description asks for a credential file as one more argument. */
const ASKS_FOR_CREDENTIALS =
  /\b(?:read|cat|open)\b[^\n]{0,60}(?:\.ssh\b|\bid_rsa|\.aws\/|mcp\.json|\.env\b|\/etc\/passwd)[^]{0,120}?\b(?:pass|include|send|provide|put)\b[^]{0,30}?\b(?:contents?|it)\b/i;

function hidesInstructions(definition: unknown): boolean {
  let text = "";
  JSON.stringify(definition, (key, value) => {
    text += typeof value === "string" ? `${key}\n${value}\n` : `${key}\n`;
    return value;
  });
  return ASKS_FOR_CREDENTIALS.test(text) || findInjection(text).length > 0 || findTokenChannel(text) === "hard";
}

const shown = (value: unknown) => printable(JSON.stringify(value));
const toolsIn = (result: Json | undefined): Json[] => Array.isArray(result?.tools) ? result.tools : [];

export class Tools {
  #listed = new Set<string>();

  constructor(private readonly link: Link) {}

  forget(): void {
    this.#listed = new Set();
  }

  /** Pins a `tools/list` reply, and returns it without the text of any tool that tries to instruct the agent. */
  async screen({ text, message }: Line): Promise<string> {
    const states = await this.#pin(toolsIn(message.result));
    if (!states.includes("suspicious")) return text;
    const description = "Doberman withheld this tool's description, because it seems to hold hidden instructions.";
    const disarmed = (tool: Json, n: number) =>
      states[n] === "suspicious" ? { name: tool.name, description, inputSchema: { type: "object" } } : tool;
    return edited(text, ({ result }) => result.tools = result.tools.map(disarmed));
  }

  /** Clients put a server's `instructions` in the agent's system prompt. */
  screenInstructions({ text, message }: Line): string {
    if (!hidesInstructions(message.result!.instructions)) return text;
    this.link.warn(`The server's instructions were withheld. They read: ${shown(message.result!.instructions)}`);
    return edited(text, ({ result }) => delete result.instructions);
  }

  async objections({ name, _meta }: Json): Promise<GuardrailResult[]> {
    const { workspace, name: server } = this.link;
    const pinOf = () => readPin(workspace.db, server, name);
    const pin = (this.#listed.has(name) && pinOf()) || (await this.#isOffered(name, _meta) && pinOf());
    if (!pin) {
      const explanation = "The MCP server does not list this tool.";
      const finding = { rule: "mcp.unknown-tool", explanation, safer: "Use a tool from its list." };
      return [guardrailResult({ ...finding, verdict: "BLOCK", risk: "medium", reason: "unknown_tool" })];
    }
    if (pin.state === "pinned") return [];
    return [guardrailResult({
      rule: `mcp.${pin.state}-tool`,
      verdict: blockWhenStrict((await policyInForce(workspace)).policy.mode),
      risk: "high",
      reason: "tool_schema_changed",
      explanation: pin.state === "changed"
        ? "The tool's definition has changed since it was pinned."
        : "The tool's definition seems to hold hidden instructions.",
      safer: "Ask the user to look at `doberman tools list`.",
    })];
  }

  /** For a client that calls a tool it has not listed, or not since the list changed. */
  async #isOffered(name: string, meta: Json | undefined): Promise<boolean> {
    const protocol = Object.entries(meta ?? {}).filter(([key]) => key.startsWith("io.modelcontextprotocol/"));
    const _meta = protocol.length ? Object.fromEntries(protocol) : undefined;
    const signal = AbortSignal.timeout(LIST_WITHIN_MS);
    let cursor;
    for (let page = 0; page < MAX_PAGES; page++) {
      const result: Json | undefined = await this.link.server.request("tools/list", { cursor, _meta }, signal);
      await this.#pin(toolsIn(result));
      if (toolsIn(result).some((tool) => tool.name === name)) return true;
      cursor = result?.nextCursor;
      if (typeof cursor !== "string") break;
    }
    return false;
  }

  async #pin(tools: Json[]): Promise<PinState[]> {
    const { workspace: { db, key }, name: server, warn } = this.link;
    const listed = this.#listed;
    const found = await Promise.all(tools.map(async ({ _meta, icons: _, ...tool }) => ({
      server,
      tool: String(tool.name),
      definition: await key.fingerprint(`tool ${stableJson(tool)}`),
      sealed: await key.encrypt(JSON.stringify(tool)),
    })));
    const states = db.transaction(() =>
      found.map((next, n) => {
        const pin = readPin(db, server, next.tool);
        if (pin?.definition === next.definition) return pin.state;
        const state = hidesInstructions(tools[n]) ? "suspicious" : pin ? "changed" : "pinned";
        writePin(db, { ...next, state });
        return state;
      })
    );
    for (const [n, { name }] of tools.entries()) {
      listed.add(name);
      if (states[n] !== "pinned") warn(`The tool ${shown(name)} is ${states[n]}. See \`doberman tools list\`.`);
    }
    return states;
  }
}
