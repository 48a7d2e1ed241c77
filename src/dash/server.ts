import { DobermanError, messageOf } from "../core/errors.ts";

/** Answers a request with `status` and the message as plain text. */
export class Refusal extends DobermanError {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

export type Route = (request: Request, url: URL) => Response | Promise<Response>;

export const LOOPBACK = "127.0.0.1";

/** A page that points its own name at this machine still sends that name. Any port will do, for `ssh -L`. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

async function guarded(route: Route, request: Request): Promise<Response> {
  try {
    const [host, origin] = [request.headers.get("host") ?? "", request.headers.get("origin")];
    if (!OWN_HOST.test(host)) throw new Refusal(403, "Doberman answers only to 127.0.0.1 and localhost.");
    if (origin !== null && origin !== `http://${host}`) throw new Refusal(403, "Doberman answers no other site.");
    return await route(request, new URL(request.url));
  } catch (error) {
    return new Response(messageOf(error), { status: error instanceof Refusal ? error.status : 500 });
  }
}

/** Serves on loopback, to no other site's page. Port 0 is any free one. Undefined if the port is taken. */
export function serve(port: number, route: Route): { port: number; finished: Promise<void> } | undefined {
  const options = { hostname: LOOPBACK, port, onListen: (address: { port: number }) => port = address.port };
  try {
    const { finished } = Deno.serve(options, (request) => guarded(route, request));
    return { port, finished };
  } catch (error) {
    if (!(error instanceof Deno.errors.AddrInUse)) throw error;
  }
}

export function bearerOf(request: Request): string {
  return request.headers.get("authorization")?.replace(/^Bearer /, "") ?? "";
}

/** The declared length is binding, so a request that is too large is refused before it is read. */
export function bodyOf(request: Request, maxBytes: number): Promise<string> {
  if (Number(request.headers.get("content-length") ?? Infinity) <= maxBytes) return request.text();
  throw new Refusal(413, `A request needs a Content-Length of at most ${maxBytes} bytes.`);
}
