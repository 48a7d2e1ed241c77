import { type Command, DRY_RUN, JSON_OPTION } from "../command.ts";

export const PROXY: readonly Command[] = [
  {
    name: "serve",
    summary: "Run an MCP server behind Doberman",
    operands: "-- COMMAND...",
    options: { name: { value: "NAME", help: "What to call the server in tool pins" } },
    examples: ["doberman serve --name files -- npx -y @modelcontextprotocol/server-filesystem ."],
    needs: ["write", "run", "ffi"],
    load: async () => (await import("../commands/serve.ts")).serveCommand,
  },
  {
    name: "mcp wrap",
    summary: "Put the servers in a client's MCP config behind Doberman",
    operands: "[FILE...]",
    options: DRY_RUN,
    examples: ["doberman mcp wrap", "doberman mcp wrap ~/.cursor/mcp.json"],
    needs: ["write"],
    load: async () => (await import("../commands/mcp.ts")).wrap,
  },
  {
    name: "mcp unwrap",
    summary: "Undo mcp wrap",
    operands: "[FILE...]",
    options: DRY_RUN,
    examples: ["doberman mcp unwrap"],
    needs: ["write"],
    load: async () => (await import("../commands/mcp.ts")).unwrap,
  },
  {
    name: "tools list",
    summary: "Show the MCP tools seen here, and which have changed",
    options: JSON_OPTION,
    examples: ["doberman tools list"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/tools.ts")).listTools,
  },
  {
    name: "tools approve",
    summary: "Read an MCP tool's new definition, and accept it",
    operands: "TOOL",
    options: { server: { value: "NAME", help: "Needed when several servers have the tool" } },
    examples: ["doberman tools approve read_file"],
    needs: ["write", "ffi"],
    load: async () => (await import("../commands/tools.ts")).approveTool,
  },
];
