import type { Destination } from "../core/effects.ts";
import { literal, UNKNOWN, type Value } from "../shell/value.ts";

const LOOPBACK = /^(localhost|.+\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$/;
const PRIVATE = /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/;

export const IMPLIED: Destination = { host: "", scope: "implied" };

/** Reads a URL, `host:port` or `user@host:path`. No name is ever resolved. */
export function destinationOf(address: string): Destination {
  const scheme = /^[a-z][\w+.-]{0,20}:\/\//i.exec(address)?.[0] ?? "";
  const authority = /^[^/?#]*/.exec(address.slice(scheme.length, 4096).trim())![0];
  const at = authority.lastIndexOf("@");
  const name = /^(\[[^\]]*\]|[^:]*)/.exec(authority.slice(at + 1))![0];
  const credentials = at >= 0 && (authority.slice(0, at).includes(":") || /^http/i.test(scheme));
  // Programs disagree about a backslash here, so it names no host for certain.
  if (name.includes(UNKNOWN) || authority.includes("\\") || !URL.canParse(`http://${name}`)) {
    return { host: name.replaceAll(UNKNOWN, ""), scope: "unknown", credentials };
  }
  const host = new URL(`http://${name}`).hostname.replace(/\.$/, "");
  const raw = /^[\d.]+$|^\[/.test(host);
  return {
    host,
    scope: LOOPBACK.test(host) ? "loopback" : PRIVATE.test(host) ? "private" : raw ? "address" : "named",
    credentials,
  };
}

/** The path in a `file:` URL. */
export function fileOf(url: string): Value {
  return literal(
    url.replace(/^file:(\/\/[^/]*)?/i, "").replace(
      /%([\da-f]{2})/gi,
      (_, hex) => String.fromCharCode(parseInt(hex, 16)),
    ),
  );
}
