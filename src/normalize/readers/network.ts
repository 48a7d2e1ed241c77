import { basename } from "../../core/posix.ts";
import { ruleNamed } from "../../policy/programs.ts";
import { EMPTY, joined, literal, tainted, unknown, type Value, withText } from "../../shell/value.ts";
import { commandWords, flagValue, hasFlag, withRole } from "../arguments.ts";
import { type Command, type Reader, variablesLike } from "../command.ts";
import { destinationOf, fileOf } from "../destination.ts";
import { recordRequest } from "../http.ts";

const AUTH_HEADER = /^[\w-]*(auth|token|key|cookie|secret)[\w-]*:/i;

function fileContent(path: Value, { out, scope, stdin }: Command): Value {
  return /^(-|\/dev\/stdin)$/.test(path.text) ? stdin ?? EMPTY : out.read(path, scope);
}

/** `@file`, `name=@file`, `name=<file` and `name@file` all send a file. */
function bodyOf(value: Value, command: Command): Value {
  const file = /^(?:[\w.[\]-]*:?=[@<]|(?:[\w-]*)@(?![\w-]+\.(?:com|org|net|io)$))([^;]+)/.exec(value.text)?.[1];
  return file ? fileContent({ ...withText(value, file), piped: value.piped }, command) : value;
}

function requestParts(command: Command): { body: Value[]; extra: Value[]; credentials: Value[]; rerouted: boolean } {
  const headers = withRole(command, "header").map((header) =>
    header.text.startsWith("@") ? bodyOf(header, command) : header
  );
  const uploads = withRole(command, "upload").map((path) => fileContent(path, command));
  return {
    body: [
      ...withRole(command, "body").map((value) => bodyOf(value, command)),
      ...withRole(command, "data"),
      ...uploads,
    ],
    extra: headers.filter(({ text }) => !AUTH_HEADER.test(text)),
    credentials: [...headers.filter(({ text }) => AUTH_HEADER.test(text)), ...withRole(command, "credential")],
    rerouted: withRole(command, "route").length > 0 ||
      variablesLike(/^(https?|all)_proxy$/i, command).length > 0,
  };
}

/** curl, wget and Invoke-WebRequest. */
export const readHttp: Reader = (command) => {
  const { out, scope, name } = command;
  const parts = requestParts(command);
  const method = withRole(command, "method").at(-1)?.text;
  const files = withRole(command, "write");
  return joined(
    withRole(command, "url").map((url) => {
      const viaSocket = hasFlag(command, "--unix-socket") && method === "DELETE";
      if (viaSocket) out.rule(ruleNamed("remote.destroy"));
      const response = /^file:/i.test(url.text)
        ? out.read(fileOf(url.text), scope)
        : recordRequest({ url, method, ...parts }, out);
      const keepsName = name === "wget"
        ? files.length === 0 && !hasFlag(command, "--spider")
        : hasFlag(command, "-O", "--remote-name");
      const folder = flagValue(command, "-P", "--directory-prefix", "--output-dir")?.text ?? ".";
      const saved = keepsName ? [literal(`${folder}/${basename(url.text.replace(/[?#].*/, ""))}`)] : files;
      for (const file of saved) out.write(file, scope, response);
      return saved.length === 0 || saved.some(({ text }) => /^(-|\/dev\/stdout)$/.test(text)) ? response : EMPTY;
    }),
  );
};

/** HTTPie and xh: `[METHOD] URL [Header:value] [field=value]`. */
export const readHttpie: Reader = (command) => {
  const { operands, stdin, out, scope } = command;
  const method = /^(get|post|put|patch|delete|head)$/i.test(operands[0]?.text) ? operands[0].text : undefined;
  const [address, ...items] = operands.slice(Number(!!method));
  if (!address) return EMPTY;
  const parts = requestParts(command);
  for (const item of items) {
    if (!/^[\w-]+:(?!=)/.test(item.text)) parts.body.push(bodyOf(item, command));
    else (AUTH_HEADER.test(item.text) ? parts.credentials : parts.extra).push(item);
  }
  if (stdin) parts.body.push(stdin);
  const response = recordRequest(
    { url: withText(address, address.text.replace(/^:/, "localhost:")), method, ...parts },
    out,
  );
  for (const file of withRole(command, "write")) out.write(file, scope, response);
  return response;
};

/** gh and glab: everyday use passes, but whatever they send is still looked at. */
export const readForge: Reader = (command) => {
  const { name, subcommand, operands, out, program } = command;
  if (program.traits?.includes("prints-secret")) return tainted("secret");
  if (
    hasFlag(command, "--help") ||
    /^(secret set|variable set|auth |version|help|config |completion|$)/.test(commandWords(command).join(" "))
  ) return unknown();
  const host = flagValue(command, "--hostname")?.text ?? (name === "gh" ? "github.com" : "gitlab.com");
  const path = subcommand[0] === "api" ? operands[0] ?? EMPTY : EMPTY;
  const url = path.text.includes("://") ? path : joined([literal(`https://${host}/`), path]);
  const parts = requestParts(command);
  const response = recordRequest({
    url,
    method: withRole(command, "method").at(-1)?.text,
    ...parts,
    extra: [...parts.extra, ...operands],
    service: true,
  }, out);
  return subcommand[0] === "api" ? response : unknown();
};

export const readSocat: Reader = ({ operands, stdin, out, scope }) => {
  const address = (kind: RegExp) => operands.map(({ text }) => kind.exec(text)?.[1]).find(Boolean);
  const host = address(/^(?:tcp|udp|ssl|openssl|sctp)\d?(?:-connect|-sendto)?:([^:,]+)/i) ??
    address(/^\w+-(listen|l):/i);
  const file = address(/^(?:file|open|gopen):([^,]+)/i);
  if (host && address(/^(exec|system|shell)\b/i)) out.rule(ruleNamed("network.reverse-shell"));
  const data = file ? out.read(literal(file), scope) : stdin;
  if (host) out.send({ channel: "socket", destination: destinationOf(host), upload: !!data }, data);
  // An admin socket takes its commands as text.
  if (!host && /^(disable|shutdown|del|clear|set server|set weight)\b/m.test(stdin?.text ?? "")) {
    out.rule(ruleNamed("remote.destroy"));
  }
  return host ? tainted("download") : unknown();
};
