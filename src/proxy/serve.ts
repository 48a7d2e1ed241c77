import { setTimeout as delay } from "node:timers/promises";
import { openWorkspace } from "../app/workspace.ts";
import { DobermanError } from "../core/errors.ts";
import { startChild } from "./child.ts";
import { nameOfServer } from "./link.ts";
import { Peer } from "./peer.ts";
import { Relay } from "./relay.ts";
import { readLines } from "./wire.ts";

export interface ServeOptions {
  name?: string;
  cwd: string;
  /** Writes one line to the client. */
  print(text: string): void;
  warn(text: string): void;
}

/** How long each step of shutting down may take. */
const GRACE_MS = 2000;
/** A script may close the input and then wait for its answers. */
const BUSY_GRACE_MS = 10_000;
const SIGNALS: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs until the client leaves. Throws if the server fails. */
export async function serve(command: string[], { name, cwd, print, warn }: ServeOptions): Promise<void> {
  const workspace = await openWorkspace(cwd);
  name = name?.replace(/[^a-z\d-]+/gi, "_") ?? await nameOfServer(workspace, command);
  const signalled = new Promise<void>((resolve) =>
    SIGNALS.forEach((signal) => Deno.addSignalListener(signal, resolve))
  );
  const child = startChild(command, cwd);
  const server = new Peer(child.send);
  const relay = new Relay({ workspace, name, cwd, warn, client: new Peer(print), server });
  const briefly = (work: Promise<unknown>) => Promise.race([work, delay(GRACE_MS)]);

  const clientLeft = (async () => {
    for await (const line of readLines(Deno.stdin.readable)) relay.fromClient(line);
    do await briefly(relay.judged()); while (server.owesReply);
  })();
  const serverSilent = (async () => {
    for await (const line of readLines(child.output)) await relay.fromServer(line);
  })();

  const serverLeftFirst = await Promise.race([
    Promise.race([child.exited, serverSilent]).then(() => true),
    Promise.race([clientLeft, signalled]).then(() => false),
  ]);
  if (!serverLeftFirst) relay.dropHeldCalls();
  const grace = delay(relay.busy && !serverLeftFirst ? BUSY_GRACE_MS : GRACE_MS);
  const { success, code, signal, byItself } = await child.stop(Promise.race([signalled, grace]));
  await briefly(serverSilent);
  const cause = `The MCP server ${signal ? `was ended by ${signal}` : `exited with code ${code}`}.`;
  relay.serverGone(cause);
  await briefly(relay.judged());
  if (!success && (serverLeftFirst || byItself)) throw new DobermanError(`${cause} Run its command alone to see why.`);
}
