import { codex } from "./adapters/codex.ts";
import { planTrust } from "./codex-trust.ts";
import { planHooks } from "./install.ts";
import { type FileChange, readText } from "./settings.ts";
import type { Site } from "./site.ts";

/** Every file that installing or uninstalling would change, the hooks' own first. Writes nothing. */
export function planInstall(site: Site, install: boolean): FileChange[] {
  const changes = planHooks(site, install);
  if (site.host !== codex) return changes;
  return [...changes, ...planTrust(site.file, changes.length > 0 ? changes[0].text : readText(site.file))];
}
