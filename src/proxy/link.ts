import type { Workspace } from "../app/workspace.ts";
import type { Peer } from "./peer.ts";

/** One client joined to one server. */
export interface Link {
  workspace: Workspace;
  /** The server's name in pins and in tool names. */
  name: string;
  /** Where the server runs. */
  cwd: string;
  client: Peer;
  server: Peer;
  /** For the person, who finds it in the client's MCP log. */
  warn(text: string): void;
}

const RUNNER_VERBS = ["run", "exec", "dlx", "x"];

/**
 * For a server that was given no name. The program and what it runs identify it, whatever its version and options;
 * they are fingerprinted because no command is ever stored.
 */
export async function nameOfServer(workspace: Workspace, command: string[]): Promise<string> {
  const words = command.filter((word) => !word.startsWith("-") && !RUNNER_VERBS.includes(word)).slice(0, 2);
  const unversioned = words.map((word) => word.replace(/(?<=.)(?:@|==)[^/]*$/, ""));
  return `server-${(await workspace.fingerprint(`server ${unversioned}`)).slice(0, 8)}`;
}
