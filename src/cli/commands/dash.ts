import { openWorkspace } from "../../app/workspace.ts";
import { DobermanError, UsageError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { dashboard } from "../../dash/dashboard.ts";
import { LOOPBACK, serve } from "../../dash/server.ts";
import type { Handler } from "../command.ts";
import { countOption } from "../options.ts";
import { bold, dim, print } from "../output.ts";
import { exitOnSignals } from "../signals.ts";

/** Browsers remember the permission to notify by port, so it is worth keeping to one. */
const USUAL_PORT = 8642;

export const dash: Handler = async (invocation) => {
  const wanted = countOption(invocation.options, "port");
  if (wanted && wanted > 65535) throw new UsageError("--port takes a number up to 65535.");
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
