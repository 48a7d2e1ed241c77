/** Codex silently skips a hook until its hash is in config.toml. Installing a hook is the user's consent to run it. */
import { createHash } from "node:crypto";
import { parse } from "smol-toml";
import { DobermanError, messageOf } from "../core/errors.ts";
import { stableJson } from "../core/text.ts";
import { fileInfo } from "../store/files.ts";
import { codex } from "./adapters/codex.ts";
import type { Json } from "./host.ts";
import { listHooks } from "./install.ts";
import { type FileChange, lineEndOf, readText, Settings } from "./settings.ts";
import { userFolderOf } from "./site.ts";

export function parseToml(file: string, text = readText(file) ?? ""): Json {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    const reason = messageOf(error).split("\n")[0];
    throw new DobermanError(`Cannot use ${file}: ${reason}. It was left as it is; correct it and try again.`);
  }
}

export const codexConfigFile = (): string => `${userFolderOf(codex)}/config.toml`;

/** The key and hash under which Codex looks up each hook of ours. */
function trustRecords(hooksFile: string, text: string | undefined): [key: string, hash: string][] {
  return listHooks(new Settings(hooksFile, text ?? "").value).filter(({ ours }) => ours).map(
    ({ event, hook, path }) => {
      const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
      const hashed = stableJson({ event_name: name, hooks: [{ async: false, ...hook }] });
      return [
        `${hooksFile}:${name}:${path[2]}:${path[4]}`,
        `sha256:${createHash("sha256").update(hashed).digest("hex")}`,
      ];
    },
  );
}

/** The change to config.toml that goes with giving `hooksFile` this text. */
export function planTrust(hooksFile: string, hooksText: string | undefined): FileChange[] {
  const file = codexConfigFile();
  const before = readText(file) ?? "";
  const state = parseToml(file, before).hooks?.state ?? {};
  const wanted = trustRecords(hooksFile, hooksText);
  if (
    wanted.length > 0 &&
    wanted.every(([key, hash]) => state[key]?.trusted_hash === hash && state[key].enabled !== false)
  ) return [];

  // No TOML library keeps comments, so whole tables are cut out and appended as lines.
  const header = (key: string) => `[hooks.state.${JSON.stringify(key)}]`;
  let text = before;
  for (const [key] of [...trustRecords(hooksFile, readText(hooksFile)), ...wanted]) {
    const start = text.indexOf(header(key));
    if (start < 0) continue;
    const rest = text.slice(start + header(key).length).replace(/^\s*((trusted_hash|enabled) *=.*\r?\n?)*/, "");
    text = text.slice(0, start).replace(/^[^\r\n]/.test(rest) ? /(?<=\n)\r?\n$/ : /\r?\n$/, "") + rest;
  }
  for (const [key, hash] of wanted) text += ["", header(key), `trusted_hash = "${hash}"`, ""].join(lineEndOf(before));
  parseToml(file, text);
  return text === before ? [] : [{ file, text: text || (fileInfo(file)?.isSymlink ? "" : undefined) }];
}
