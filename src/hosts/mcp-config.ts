/** The servers in an MCP client's config, JSON or TOML. */
import { DobermanError } from "../core/errors.ts";
import { stableJson } from "../core/text.ts";
import { parseToml } from "./codex-trust.ts";
import type { Json } from "./host.ts";
import { lineEndOf, Settings } from "./settings.ts";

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
  /** The program and its arguments. Empty for a server that is reached by URL. */
  words: string[];
}

const SERVER_TABLES = ["mcpServers", "mcp_servers", "servers", "mcp", "context_servers"];
const STRING = String.raw`(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')`;

function serversIn(value: Json, path: string[] = []): Server[] {
  if (typeof value !== "object" || value === null) return [];
  const { command, args, url, httpUrl, serverUrl } = value;
  if (SERVER_TABLES.includes(path.at(-2)!) && (command || url || httpUrl || serverUrl)) {
    const words = [command, args ?? []].flat();
    return [{ name: path.at(-1)!, path, words: typeof words[0] === "string" ? words.map(String) : [] }];
  }
  return Object.entries(value).flatMap(([key, inner]) => serversIn(inner, [...path, key]));
}

export class McpConfig {
  constructor(readonly file: string, public text: string) {}

  get servers(): Server[] {
    return serversIn(this.#parse(this.text));
  }

  /** Replaces the first `count` words of a server's command line with one or more, and no other byte of the file. */
  replaceStart({ path }: Server, count: number, start: string[]): void {
    const expected = this.#parse(this.text);
    const server = path.reduce((inner, key) => inner[key], expected);
    const spliceList = (key: string, count: number, start: string[]) => {
      const rest = server[key].slice(count);
      server[key] = [...start, ...rest];
      const items = start.map((word) => JSON.stringify(word)).join(", ") + (start.length && rest.length ? "," : "");
      this.#edit(key, String.raw`\[(?:\s*${STRING}\s*,?){${count}}`, `[${items}`, expected);
    };
    if (Array.isArray(server.command)) return spliceList("command", count, start);

    const [program] = start;
    const newArgs = server.args ? "" : this.#isToml ? `${lineEndOf(this.text)}args = []` : `, "args": []`;
    Object.assign(server, { command: program, args: server.args ?? [] });
    this.#edit("command", STRING, JSON.stringify(program) + newArgs, expected);
    spliceList("args", count - 1, start.slice(1));
  }

  get #isToml(): boolean {
    return /\.toml$/i.test(this.file);
  }

  #parse(text: string): Json {
    return this.#isToml ? parseToml(this.file, text) : new Settings(this.file, text).value;
  }

  /** Tries the edit wherever the key appears, and keeps the one after which the file reads as expected. */
  #edit(key: string, oldValue: string, newValue: string, expected: Json): void {
    for (const match of this.text.matchAll(new RegExp(String.raw`(\b${key}["']?\s*[:=]\s*)${oldValue}`, "g"))) {
      const [before, after] = [this.text.slice(0, match.index), this.text.slice(match.index + match[0].length)];
      const text = before + match[1] + newValue + after;
      try {
        if (stableJson(this.#parse(text)) === stableJson(expected)) return void (this.text = text);
      } catch {
        // This match was part of something else.
      }
    }
    throw new DobermanError(`Cannot edit a server's "${key}" in ${this.file}. It was left as it is; edit it by hand.`);
  }
}
