import { openWorkspace } from "../../app/workspace.ts";
import { DobermanError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { dashboard } from "../../dash/dashboard.ts";
import { LOOPBACK, serve } from "../../dash/server.ts";
import type { Handler } from "../command.ts";
import { bold, dim, print } from "../output.ts";
import { portOf } from "../port.ts";
import { exitOnSignals } from "../signals.ts";

/** Browsers remember the permission to notify by port, so it is worth keeping to one. */
const USUAL_PORT = 8642;

export const dash: Handler = async (invocation) => {
  const wanted = invocation.options.port === undefined ? undefined : portOf(String(invocation.options.port));
  const workspace = await openWorkspace(invocation.path);
  const { token, route } = dashboard(workspace, Deno.stdin.isTerminal() && Deno.stdout.isTerminal());
  const server = serve(wanted ?? USUAL_PORT, route) ?? (wanted === undefined && serve(0, route));
  if (!server) throw new DobermanError(`Port ${wanted} is in use. Choose another, or leave --port out.`);
  print(`The dashboard for ${printable(workspace.place.root)} is at\n`);
  print(`  ${bold(`http://${LOOPBACK}:${server.port}/#${token}`)}\n`);
  print(dim("The link is for you alone, and works until you press Ctrl-C."));
  exitOnSignals();
  await server.finished;
};
