import { createHash } from "node:crypto";
import { configDir } from "../app/place.ts";
import { codex } from "./adapters/codex.ts";
import { planTrust } from "./codex-trust.ts";
import { isInstalled, leftoversIn, planHooks } from "./install.ts";
import { type FileChange, readText, refuseFile, Settings } from "./settings.ts";
import type { Site } from "./site.ts";

/** Every file that installing or uninstalling would change, the hooks' own first. Writes nothing. */
export function planInstall(site: Site, install: boolean): FileChange[] {
  const note = `${configDir()}/leftovers-${createHash("sha256").update(site.file).digest("hex").slice(0, 16)}.json`;
  const { version = 1, leftovers: noted } = new Settings(note).value;
  if (version !== 1) refuseFile(note, "a newer Doberman wrote it");
  const changes = planHooks(site, install, noted);
  if (site.host === codex) changes.push(...planTrust(site.file, (changes[0] ?? { text: readText(site.file) }).text));
  if (install && isInstalled(site)) return changes;

  const leftovers = install ? leftoversIn(site) : undefined;
  const text = leftovers && JSON.stringify({ version, leftovers });
  return text === readText(note) ? changes : [...changes, { file: note, text, quiet: true }];
}
