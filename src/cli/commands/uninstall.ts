import { basename } from "node:path";
import { passGate } from "../../app/change-policy.ts";
import { forgetPolicy } from "../../app/record-policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { dropGrants, GRANT_KINDS } from "../../auth/grants.ts";
import { DobermanError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { installedHooks } from "../../hosts/install.ts";
import { fileInfo } from "../../store/files.ts";
import type { Handler } from "../command.ts";
import { print, report } from "../output.ts";
import { askLine, isTerminal, terminalPrompter } from "../prompts.ts";
import { changeHooks, noteRemainingHooks } from "./install-hooks.ts";

export const uninstall: Handler = async ({ path, options }) => {
  const workspace = await openWorkspace(path);
  const { root, configDir, executable } = workspace.place;
  const sites = installedHooks(root).filter(({ scope }) => options.global || scope !== "global");
  const folders = () => [workspace.stateDir, ...options.global ? [configDir] : []].filter(fileInfo);
  if (sites.length + folders().length === 0) print("There is nothing to remove.");
  else {
    changeHooks(sites, { install: false, dryRun: true });
    for (const folder of folders()) print(printable(`Would delete ${folder}`));
    if (options["dry-run"]) return;

    const name = basename(root);
    if (
      !options.yes && isTerminal() && (await askLine(printable(`Type the folder's name (${name}): `))).trim() !== name
    ) {
      throw new DobermanError("That is not the folder's name. Nothing changed.");
    }
    await passGate(workspace, { what: "uninstall", from: "installed", to: "removed" }, terminalPrompter);
    changeHooks(sites, { install: false, dryRun: false });
    await forgetPolicy(workspace);
    await dropGrants(workspace, GRANT_KINDS);
    for (const folder of folders()) {
      Deno.removeSync(folder, { recursive: true });
      print(printable(`Deleted ${folder}`));
    }
  }
  noteRemainingHooks(root);
  if (options.global && !options["keep-package"]) {
    report("note", printable(`Once no other project has hooks of its own, delete ${executable}.`));
  }
};
