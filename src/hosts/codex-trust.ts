/** Codex silently skips a hook until its hash is in config.toml. Installing a hook is the user's consent to run it. */
import { createHash } from "node:crypto";
import { stableJson } from "../core/text.ts";
import { fileInfo } from "../store/files.ts";
import { codex } from "./adapters/codex.ts";
import { listHooks } from "./install.ts";
import { type FileChange, lineEndOf, readText, Settings } from "./settings.ts";
import { userFolderOf } from "./site.ts";
import { TomlSettings } from "./toml.ts";

/** Starts a config.toml that was not there, so that uninstalling can tell it from an empty one. */
const CREATED = "# Created by `doberman install-hooks`.\n";

/** The key and hash under which Codex looks up each hook of ours. */
function trustRecords(hooksFile: string, text: string | undefined): [key: string, hash: string][] {
  const hooks = listHooks(new Settings(hooksFile, text ?? "").value).filter(({ ours }) => ours);
  return hooks.map(({ event, hook, path }) => {
    const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const hash = createHash("sha256").update(stableJson({ event_name: name, hooks: [{ async: false, ...hook }] }));
    return [`${hooksFile}:${name}:${path[2]}:${path[4]}`, `sha256:${hash.digest("hex")}`];
  });
}

/** The change to config.toml that goes with giving `hooksFile` this text. */
export function planTrust(hooksFile: string, hooksText: string | undefined): FileChange[] {
  const file = `${userFolderOf(codex)}/config.toml`;
  const before = readText(file) ?? CREATED;
  const state = new TomlSettings(file).value.hooks?.state ?? {};
  const wanted = trustRecords(hooksFile, hooksText);
  const trusted = wanted.every(([key, hash]) => state[key]?.trusted_hash === hash && state[key].enabled !== false);
  if (wanted.length > 0 && trusted) return [];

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
  // Throws rather than leave Codex a file that it cannot read.
  new TomlSettings(file, text).value;
  return text === before ? [] : [{ file, text: text === CREATED && !fileInfo(file)?.isSymlink ? undefined : text }];
}
