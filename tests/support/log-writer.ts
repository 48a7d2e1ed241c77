/** Appends to the log of the repo named on the command line until it is killed, printing a dot after each commit. */
import { openWorkspace } from "../../src/app/workspace.ts";
import { combine } from "../../src/core/result.ts";
import { appendDecision } from "../../src/store/log.ts";

const { db } = await openWorkspace(Deno.args[0]);
for (;;) {
  appendDecision(db, combine([]), { action_type: "other" });
  Deno.stdout.writeSync(new TextEncoder().encode("."));
}
