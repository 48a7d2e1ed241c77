import type { Site } from "../shell/scope.ts";
import { literal } from "../shell/value.ts";
import type { Recorder } from "./recorder.ts";

/** Records the files that a patch changes, in `apply_patch` or unified form. */
export function recordPatch(patch: string, site: Site, out: Recorder): void {
  const headers =
    /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): (.+)|^--- (?:a\/)?([^\t\r\n]+).*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]+)/gm;
  let updated = "";
  for (const [, verb, name, before, after] of patch.matchAll(headers)) {
    const path = (name ?? (after === "/dev/null" ? before : after)).trim();
    if (verb === "Delete File" || after === "/dev/null") out.delete(literal(path), site);
    else out.write(literal(path), site);
    if (verb === "Move to") out.delete(literal(updated), site, { moved: true });
    updated = path;
  }
}
