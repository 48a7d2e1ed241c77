import { TIMEOUT_SECONDS } from "./host.ts";

export const PLUGIN_MARK = "// Written by `doberman install-hooks`";

/** The start of a plugin: `ask(payload)` gives our reply, and rejects if we fail. Nothing in it can throw on load. */
export function pluginPreamble(command: string[]): string {
  return `${PLUGIN_MARK}; \`doberman uninstall-hooks\` removes it.
import { execFile } from "node:child_process";

const COMMAND = ${JSON.stringify(command)};

const ask = (payload) =>
  new Promise((resolve, reject) => {
    const options = { timeout: ${TIMEOUT_SECONDS * 1000}, maxBuffer: Infinity };
    const child = execFile(COMMAND[0], COMMAND.slice(1), options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr || "doberman failed; run \`doberman doctor\`")) : resolve(stdout));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(payload));
  }).then((stdout) => JSON.parse(stdout || "{}"));
`;
}
