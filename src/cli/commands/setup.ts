import { changePolicy } from "../../app/change-policy.ts";
import { peekPolicy } from "../../app/policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { HOW_TO_ENROL, strongestFactor } from "../../auth/factors.ts";
import { DobermanError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { MODES } from "../../core/verdict.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { isPresent } from "../../hosts/site.ts";
import type { Handler } from "../command.ts";
import { print, report, warn } from "../output.ts";
import { askLine, confirm, isTerminal, terminalPrompter } from "../prompts.ts";
import { enrolPassword, enrolTotp } from "./factors.ts";
import { changeHooks, chosenSites, manualSteps } from "./install-hooks.ts";

/** Asks until the answer is one of `choices`, or the start of one. Enter takes `usual`. */
async function choose(question: string, choices: readonly string[], usual: string): Promise<string> {
  for (;;) {
    const answer = (await askLine(`${question} (${choices.join(", ")}) [${usual}]: `)).trim().toLowerCase();
    const choice = answer ? choices.find((choice) => choice.startsWith(answer)) : usual;
    if (choice) return choice;
    print("That is not one of the choices.");
  }
}

async function offerFactor(): Promise<void> {
  print("Loosening Doberman, and approving a high-risk call, take a proof that an agent cannot give.");
  // By number: a visible prompt that ends in "password" invites typing one.
  print("  1  A password\n  2  An authenticator app\n  3  Later");
  const kind = await choose("Choose", ["1", "2", "3"], "1");
  if (kind !== "3") await (kind === "1" ? enrolPassword() : enrolTotp());
}

export const setup: Handler = async (invocation) => {
  const { options, path } = invocation;
  const dryRun = Boolean(options["dry-run"]);
  const asks = !options.yes && !dryRun;
  if (asks && !isTerminal()) throw new DobermanError("Setup asks questions. Run it in a terminal, or add --yes.");
  const workspace = await openWorkspace(path);
  const { root, configDir } = workspace.place;
  const found = HOSTS.filter(isPresent);
  if (!options.host) {
    print(`Found: ${found.map(({ title }) => title).join(", ") || "no agent, so Claude Code is assumed"}`);
  }

  const current = (await peekPolicy(workspace)).policy.mode;
  const mode = String(options.mode ?? (asks ? await choose("Mode for this project", MODES, current) : current));
  const global = options.global ??
    (asks && await choose("Guard", ["project", "everywhere"], "project") === "everywhere");
  const sites = chosenSites({ ...invocation, options: { ...options, global } }, found);
  if (asks) {
    changeHooks(sites, { install: true, dryRun: true });
    if (!await confirm("Go ahead?")) throw new DobermanError("Nothing changed.");
    if (!strongestFactor(configDir)) await offerFactor();
  }

  if (mode !== current && !dryRun) {
    await changePolicy(workspace, [{ key: "mode", set: mode }], terminalPrompter, "setup");
  }
  print(`Mode${dryRun ? " would be" : ""}: ${mode}`);
  changeHooks(sites, { install: true, dryRun });
  if (dryRun) return;
  if (!strongestFactor(configDir)) report("note", `High-risk calls cannot be approved yet. ${HOW_TO_ENROL}`);
  const steps = manualSteps(sites, root);
  warn(steps);
  if (steps.length > 0) return 3;
  print(printable(`Done. Start your agent anew${global ? "" : ` in ${root}`}; \`doberman doctor\` checks the result.`));
};
