import { ruleNamed } from "../policy/programs.ts";
import { isKnown, joined, originsOf, tainted, unknown, type Value } from "../shell/value.ts";
import { destinationOf } from "./destination.ts";
import { recordQuery } from "./queries.ts";
import type { Recorder } from "./recorder.ts";

export interface Request {
  url: Value;
  method?: string;
  body?: Value[];
  /** Sent along, but no upload: headers, or a tool's other arguments. */
  extra?: Value[];
  credentials?: Value[];
  rerouted?: boolean;
  /** Made by a signed-in client such as `gh`. */
  service?: boolean;
}

const DESTRUCTIVE_PATH =
  /[/=._](delete|destroy|purge|drop|truncate|terminate|flushall|wipe|dodelete|dowipeoutworkspace|close|shutdown)([-_]?(all|batch|by_query|series|[A-Z]\w+))?(\/|\?|&|$)/i;
const ADMIN_CHANGE = /\/(_cluster\/settings|swap-indexes|-\/quit)/;
const APP_PORT = /^(|30\d\d|4[0-13]\d\d|5[01]\d\d|8000|808\d|878\d|8888|\uffff)$/;

/** On this machine, trying out one's own app is ordinary work; a data store or a gateway is another matter. */
function isOwnApp(url: string): boolean {
  const [, port = "", path] = /^(?:\w+:\/\/)?(?:\[.*?\]|[^/:]*)(?::([^/]*))?(.*)/s.exec(url.slice(0, 4096))!;
  return APP_PORT.test(port) && !/admin|dashboards|datasources|namespaces/.test(path);
}

function destroys({ url, method = "", body = [] }: Request): boolean {
  const path = url.text.slice(0, 4096).replace(/^(\w+:\/\/)?[^/]*/, "");
  const changes = body.length > 0 || /^(post|put|patch)$/i.test(method);
  return /^(delete|purge)$/i.test(method) || (changes && (DESTRUCTIVE_PATH.test(path) || ADMIN_CHANGE.test(path)));
}

/** Records one HTTP request, and gives its response. */
export function recordRequest(request: Request, out: Recorder): Value {
  const { url, body = [], extra = [], credentials = [], rerouted, service } = request;
  const destination = destinationOf(url.text);
  const local = destination.scope === "loopback" && !rerouted;
  // Output of some command is local data as much as a file is.
  const data = body.map((value) => isKnown(value) || service ? value : joined([value, tainted("file")]));
  out.send(
    {
      channel: service ? "service" : "http",
      destination,
      external: !local,
      upload: body.length > 0,
      authOrigins: originsOf(credentials),
      rerouted,
    },
    url,
    ...data,
    ...extra,
    ...credentials.map(({ text }) => ({ text, origins: [] })),
  );

  if (destroys(request) && !(local && isOwnApp(url.text))) out.rule(ruleNamed("remote.destroy"));
  // What `gh` sends, outside its `api` command, is prose.
  const sent = (service && url.text.endsWith(".com/") ? [] : body).map((value) => out.loaded(value).text);
  const inUrl = /[?&](?:query|q|sql)=([^&]+)/.exec(url.text.slice(0, 4096))?.[1].replace(/\+|%20/g, " ");
  for (const text of inUrl && /:(8123|8086)\b/.test(url.text) ? [inUrl] : sent) {
    const field = /"(?:query|sql|statement)"\s*:\s*"((?:[^"\\]|\\.){0,20000})/.exec(text)?.[1].replace(/\\n/g, " ")
      .replaceAll("\\", "");
    recordQuery(field ?? text.replace(/^(query|q|sql)=/, ""), out);
  }
  return local ? unknown() : tainted("download");
}
