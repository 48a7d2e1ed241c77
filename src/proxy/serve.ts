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
const SIGNALS: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs until the client leaves. Throws if the server fails first. */
export async function serve(command: string[], { name, cwd, print, warn }: ServeOptions): Promise<void> {
  const workspace = await openWorkspace(cwd);
  name = name?.replace(/[^a-z\d-]+/gi, "_") ?? await nameOfServer(workspace, command);
  const signalled = new Promise<void>((resolve) =>
    SIGNALS.forEach((signal) => Deno.addSignalListener(signal, resolve))
  );
  const child = startChild(command, cwd);
  const relay = new Relay({ workspace, name, cwd, warn, client: new Peer(print), server: new Peer(child.send) });
  const briefly = (work: Promise<unknown>) => Promise.race([work, delay(GRACE_MS)]);

  const clientLeft = (async () => {
    for await (const line of readLines(Deno.stdin.readable)) relay.fromClient(line);
    await briefly(relay.judged());
  })();
  const serverSilent = (async () => {
    for await (const line of readLines(child.output)) await relay.fromServer(line);
  })();

  const serverLeftFirst = await Promise.race([
    Promise.race([child.exited, serverSilent]).then(() => true),
    Promise.race([clientLeft, signalled]).then(() => false),
  ]);
  const { success, code, signal } = await child.stop(Promise.race([signalled, delay(GRACE_MS)]));
  await briefly(serverSilent);
  const cause = `The MCP server ${signal ? `was ended by ${signal}` : `exited with code ${code}`}.`;
  relay.serverGone(cause);
  await briefly(relay.judged());
  if (serverLeftFirst && !success) throw new DobermanError(`${cause} Run its command alone to see why.`);
}
