import process from "node:process";
import { Approver, findRequest, type OpenRequest, openRequests } from "../../app/approver.ts";
import { openWorkspace, type Workspace } from "../../app/workspace.ts";
import { QUESTION } from "../../auth/wording.ts";
import { DobermanError, messageOf, UsageError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { fileInfo } from "../../store/files.ts";
import type { Handler } from "../command.ts";
import { bold, dim, green, print, red, report } from "../output.ts";
import { askFactor, confirm, isTerminal } from "../prompts.ts";

const POLL_MS = 100;

/** Returns whether the person approved. */
async function present(approver: Approver, request: OpenRequest): Promise<boolean> {
  const { id, entrance, root, tier, risk, text } = request;
  print(`\n${bold(`Request ${id}`)} ${dim(`from ${entrance} in ${printable(root)} (${risk} risk, ${tier})`)}`);
  print(text.slice(0, -QUESTION.length).trimEnd());
  const yes = await confirm(QUESTION);
  const factor = yes && approver.factorFor(request);
  await approver.answer(id, yes, factor ? await askFactor(factor) : undefined);
  const next = Date.now() < request.waitsUntil ? "The call goes on." : "The agent can now retry the call, once.";
  print(yes ? `${green("Approved.")} ${next}` : red("Denied."));
  return yes;
}

async function watch(workspace: Workspace, approver: Approver): Promise<never> {
  if (![`${workspace.place.root}/.git`, workspace.stateDir].some(fileInfo)) {
    throw new UsageError("This folder is not in a repository. Run it where the agent works, or give --path.");
  }
  if (approver.locked) await approver.unlock(await askFactor(approver.locked));
  const stop = approver.listen();
  Deno.addSignalListener("SIGINT", () => {
    stop();
    Deno.exit(0);
  });
  print(`Listening for requests in ${printable(workspace.place.root)}. Press Ctrl-C to stop.`);
  for (;;) {
    // Drops what is typed meanwhile, so that a stray "y" cannot answer a request that nobody has seen.
    process.stdin.resume();
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    const [request] = await openRequests(workspace);
    if (request) await present(approver, request).catch((error) => report("error", messageOf(error)));
  }
}

export const approve: Handler = async ({ operands: [id], options, path }) => {
  if (options.deny && !id) throw new UsageError("Name the request to deny: doberman approve ID --deny.");
  if (options.watch && id) throw new UsageError("Give either an ID or --watch.");
  if (!options.deny && !isTerminal()) {
    throw new DobermanError("Approving needs a person at a terminal. Run this command in your own terminal.");
  }
  const here = await openWorkspace(path);
  const named = id ? await findRequest(here, id) : undefined;
  const workspace = named ? await openWorkspace(named.root) : here;
  const approver = new Approver(workspace, "terminal");
  if (options.watch) return watch(workspace, approver);
  if (named && options.deny) {
    await approver.answer(named.id, false);
    return print(red("Denied."));
  }
  if (named) return await present(approver, named) ? 0 : 1;
  const requests = await openRequests(workspace);
  if (requests.length === 0) print("No request is open in this repository. To wait for one: doberman approve --watch");
  for (const request of requests) await present(approver, request);
};
