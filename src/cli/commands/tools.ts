import { passGate } from "../../app/change-policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { DobermanError, UsageError } from "../../core/errors.ts";
import { printable, printableLine } from "../../core/text.ts";
import { listPins, readPin, writePin } from "../../store/pins.ts";
import type { Handler } from "../command.ts";
import { bold, print, printJson, table } from "../output.ts";
import { terminalPrompter } from "../prompts.ts";

export const listTools: Handler = async ({ options, path }) => {
  const pins = listPins((await openWorkspace(path)).existingDb);
  if (options.json) return printJson(pins.map(({ sealed: _, ...pin }) => pin));
  if (pins.length === 0) {
    return print("No MCP tool is pinned here yet. To guard your servers, run `doberman mcp wrap`.");
  }
  const rows = pins.map(({ server, tool, state, since }) => [server, printableLine(tool), state, since.slice(0, 10)]);
  print(table([["SERVER", "TOOL", "STATE", "SINCE"].map(bold), ...rows]));
  const waiting = pins.some(({ state }) => state !== "pinned");
  if (waiting) print("\nTo read a definition that is not pinned, and accept it, run `doberman tools approve TOOL`.");
};

export const approveTool: Handler = async ({ operands: [name], options, path }) => {
  const workspace = await openWorkspace(path);
  const named = listPins(workspace.existingDb)
    .filter(({ server, tool }) => tool === name && server === (options.server ?? server));
  if (named.length === 0) throw new DobermanError(`No server has listed "${name}" here. See \`doberman tools list\`.`);
  const [pin, ...others] = named.filter(({ state }) => state !== "pinned");
  if (!pin) return print(`${printableLine(name)} is already pinned as it is.`);
  if (others.length > 0) throw new UsageError(`Several servers have "${name}". Choose one with --server.`);

  const definition = await workspace.key.decrypt(pin.sealed ?? "");
  if (!definition) throw new DobermanError("The definition was kept under another key. Reconnect the server first.");
  const why = pin.state === "changed" ? "has changed since it was pinned" : "seems to hold hidden instructions";
  print(`${printableLine(name)} of ${pin.server} ${why}. It now reads:`);
  print(printable(JSON.stringify(JSON.parse(definition), null, 2)));
  await passGate(workspace, { what: `tool ${pin.server}/${name}`, from: pin.state, to: "pinned" }, terminalPrompter);
  const { db } = workspace;
  db.transaction(() => {
    if (readPin(db, pin.server, name)?.definition !== pin.definition) {
      throw new DobermanError("The tool changed again meanwhile, so it was not approved. Look at it, then try again.");
    }
    writePin(db, { ...pin, state: "pinned" });
  });
  print(`Pinned ${printableLine(name)} as ${pin.server} last listed it.`);
};
