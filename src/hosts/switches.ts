/** The reasons for which a host would not run hooks that are installed. */
import { parse, type ParseError } from "jsonc-parser";
import { messageOf } from "../core/errors.ts";
import { readText } from "./settings.ts";
import { type Site, userFolderOf } from "./site.ts";
import { openSettings } from "./toml.ts";

export function unreadable({ host, file }: Site): string | undefined {
  if ("plugin" in host.wiring) return;
  const { tolerates } = host.wiring;
  const text = readText(file) ?? "";
  if (text.startsWith("\uFEFF") && tolerates !== "bom") {
    return `${host.title} ignores ${file}, which starts with a byte order mark. Save it as plain UTF-8.`;
  }
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, ""), errors, { disallowComments: tolerates !== "comments", allowEmptyContent: true });
  if (errors.length > 0) {
    return `${host.title} ignores ${file}, which has a comment or a trailing comma. Take that out.`;
  }
}

function untrusted({ host: { projectTrust, title }, host, scope }: Site, root: string): string | undefined {
  if (!projectTrust || scope === "global") return;
  const trusted = projectTrust.trusted(openSettings(`${userFolderOf(host)}/${projectTrust.file}`).value);
  if (trusted.some((folder) => `${root}/`.startsWith(`${folder}/`))) return;
  return `${title} skips the hooks of a project it does not trust. Start it here and trust the folder, or use --global.`;
}

function switchedOff({ host }: Site, file: string): string | undefined {
  const setting = host.switches!.thrown(openSettings(file).value);
  if (setting) return `${setting} in ${file} turns the hooks off. Remove it.`;
}

/** One sentence for each, with the fix. */
export function obstacles(site: Site, root: string): string[] {
  const files = site.host.switches?.files(root, userFolderOf(site.host)) ?? [];
  try {
    const found = [unreadable(site), untrusted(site, root), ...files.map((file) => switchedOff(site, file))];
    return [...new Set(found.flatMap((obstacle) => obstacle ?? []))];
  } catch (error) {
    return [messageOf(error)];
  }
}
