/** The resident hook's server, and how a session introduces itself to it. */
import { selfCommand } from "../app/self.ts";
import { MAX_PAYLOAD_BYTES } from "../core/limits.ts";
import { VERSION } from "../core/version.ts";
import type { UserKey } from "../store/key.ts";
import { bearerOf, bodyOf, LOOPBACK, Refusal, type Route } from "./server.ts";

/** What the host gives a command hook, and leaves out of an HTTP one. */
export interface Session {
  id: string;
  env: Record<string, string>;
  folder: string;
}

interface Greeting {
  port: number;
  nonce: string;
  build: string;
  session?: Session;
}

/** Both give the body of the reply to the host. */
export interface Judge {
  answer(payload: string, sessions: ReadonlyMap<string, Session>, signal: AbortSignal): Promise<string>;
  refuse(error: unknown): string;
}

const MAX_SESSIONS = 1000;
const MAX_GREETING_BYTES = 4 * 2 ** 20;
const GREETING_MS = 10_000;

const buildOf = () => `${VERSION} ${Deno.statSync(selfCommand().at(-1)!).mtime?.getTime()}`;
const proofOf = (key: UserKey, port: number, nonce: string) => key.fingerprint(`resident proof ${port} ${nonce}`);

/** For the host's settings. It is good for asking for verdicts at this port, and for nothing else. */
export function hookToken(key: UserKey, port: number): Promise<string> {
  return key.fingerprint(`resident hook ${port}`);
}

/** Ends the process when it has been idle for `idleMs`, or when another build of Doberman greets it. */
export async function resident(key: UserKey, port: number, idleMs: number, judge: Judge): Promise<Route> {
  const [token, build] = [await hookToken(key, port), buildOf()];
  const sessions = new Map<string, Session>();
  let usedAt = performance.now();
  setInterval(() => performance.now() - usedAt > idleMs && Deno.exit(0), Math.min(idleMs, 60_000));

  async function welcome(request: Request): Promise<Response> {
    const greeting: Greeting | null = JSON.parse(
      await key.decrypt(await bodyOf(request, MAX_GREETING_BYTES)) ?? "null",
    );
    if (greeting?.port !== port) throw new Refusal(401, "This server belongs to another key.");
    if (greeting.build !== build) Deno.exit(0);
    if (greeting.session) {
      sessions.delete(greeting.session.id);
      sessions.set(greeting.session.id, greeting.session);
      if (sessions.size > MAX_SESSIONS) sessions.delete([...sessions.keys()][0]);
    }
    usedAt = performance.now();
    return new Response(await proofOf(key, port, greeting.nonce));
  }

  async function answer(request: Request): Promise<string> {
    if (bearerOf(request) !== token) {
      throw new Refusal(401, "The hook's token is not this server's. Run `doberman install-hooks --resident` again.");
    }
    usedAt = performance.now();
    return judge.answer(await bodyOf(request, MAX_PAYLOAD_BYTES), sessions, request.signal);
  }

  return async (request, { pathname }) => {
    if (request.method !== "POST") throw new Refusal(404, "There is nothing here.");
    if (pathname === "/doberman/session") return welcome(request);
    // Even a refusal is a 200 that denies: a status alone would not stop a hook that has lost its `onFailure`.
    return new Response(await answer(request).catch(judge.refuse), { headers: { "content-type": "application/json" } });
  };
}

/** Whether this user's server holds the port. Anyone else sees only ciphertext, and cannot give the proof. */
export async function greet(key: UserKey, port: number, session?: Session): Promise<"ours" | "stranger" | "nobody"> {
  // A project's settings can name a proxy, which would then speak for the server.
  for (const name of ["NO_PROXY", "no_proxy"]) Deno.env.set(name, LOOPBACK);
  const greeting: Greeting = { port, nonce: crypto.randomUUID(), build: buildOf(), session };
  const body = await key.encrypt(JSON.stringify(greeting));
  const options = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(GREETING_MS) } as const;
  const said = await fetch(`http://${LOOPBACK}:${port}/doberman/session`, options)
    .then((response) => response.text()).catch(() => undefined);
  return said === undefined ? "nobody" : said === await proofOf(key, port, greeting.nonce) ? "ours" : "stranger";
}
