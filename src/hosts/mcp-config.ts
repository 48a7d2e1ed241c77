/** The servers in an MCP client's config, JSON or TOML. */
import type { Json } from "../core/json.ts";

export const PROJECT_MCP_FILES = [
  ".mcp.json",
  ".codex/config.toml",
  ".cursor/mcp.json",
  ".gemini/settings.json",
  ".vscode/mcp.json",
  "opencode.json",
  "opencode.jsonc",
];

export interface Server {
  name: string;
  path: string[];
  entry: Json;
  /** The program and its arguments. Empty for a server that is reached by URL. */
  words: string[];
}

const SERVER_TABLES = ["mcpServers", "mcp_servers", "servers", "mcp", "context_servers"];

export function serversIn(value: Json, path: string[] = []): Server[] {
  if (typeof value !== "object" || value === null) return [];
  const { command, args, url, httpUrl, serverUrl } = value;
  if (SERVER_TABLES.includes(path.at(-2)!) && (command || url || httpUrl || serverUrl)) {
    const words = [command, args ?? []].flat();
    return [{ name: path.at(-1)!, path, entry: value, words: typeof words[0] === "string" ? words.map(String) : [] }];
  }
  return Object.entries(value).flatMap(([key, inner]) => serversIn(inner, [...path, key]));
}
