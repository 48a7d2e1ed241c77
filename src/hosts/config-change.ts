/** Claude Code applies edits to its settings mid-session, and lets a hook refuse them. */
import type { Workspace } from "../app/workspace.ts";
import { messageOf } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import { stableJson } from "../core/text.ts";
import { fileInfo } from "../store/files.ts";
import { claude } from "./adapters/claude.ts";
import type { SettingsWiring } from "./host.ts";
import { isInstalled, listHooks, planHooks } from "./install.ts";
import { readText, Settings } from "./settings.ts";
import { allSites, hookCommand, type Site } from "./site.ts";
import { unreadable } from "./switches.ts";

/** A hook on these events can rewrite a call after we have judged it, or answer our question. */
const RIVAL_EVENTS = ["PreToolUse", "PermissionRequest"];
const ADDS_RIVAL = "It adds a hook that could undo Doberman's.";

async function rivalsIn(workspace: Workspace, file: string): Promise<string[]> {
  const own = stableJson((claude.wiring as SettingsWiring).entry(hookCommand(claude, "pre")).hooks[0]);
  const rivals = listHooks(new Settings(file).value).filter(({ event, hook }) =>
    RIVAL_EVENTS.includes(event) && stableJson(hook) !== own
  );
  return await Promise.all(rivals.map(({ event, hook }) => workspace.fingerprint(`hook ${event} ${stableJson(hook)}`)));
}

/** The hooks that a session starts with are the user's own, so they do not count against a later edit. */
async function rememberHooks(workspace: Workspace, project: string): Promise<void> {
  for (const { file } of allSites(project, [claude])) {
    for (const fingerprint of await rivalsIn(workspace, file).catch(() => [])) {
      workspace.db.run("INSERT OR IGNORE INTO known_hooks VALUES (?)", fingerprint);
    }
  }
}

async function objectionTo(workspace: Workspace, project: string, file: string): Promise<string | undefined> {
  if (!file.endsWith(".json")) {
    const text = fileInfo(file)?.isDirectory ? "" : readText(file) ?? "";
    return new RegExp(`^\\s*(${RIVAL_EVENTS.join("|")}):`, "m").test(text) ? ADDS_RIVAL : undefined;
  }
  const setting = claude.switches!.thrown(new Settings(file).value);
  if (setting) return `${setting} would turn Doberman's hooks off.`;
  const isIntact = (site: Site) => isInstalled(site) && !unreadable(site) && planHooks(site, true).length === 0;
  if (!allSites(project, [claude]).some(isIntact)) return "It drops or alters Doberman's hooks.";
  const known = (fingerprint: string) =>
    workspace.db.get("SELECT 1 FROM known_hooks WHERE fingerprint = ?", fingerprint);
  return (await rivalsIn(workspace, file)).every(known) ? undefined : ADDS_RIVAL;
}

/** Answers the start of a session, or an edit to its settings. */
export async function reviewSettings(
  workspace: Workspace,
  project: string,
  event: "session" | "config",
  payload: Json,
): Promise<Json | undefined> {
  if (event === "session") {
    // A session that is cleared or compacted goes on with the settings that it had.
    if (payload.source === "startup" || payload.source === "resume") await rememberHooks(workspace, project);
    return;
  }
  const objection = await objectionTo(workspace, project, payload.file_path ?? "").catch(messageOf);
  if (!objection) return;
  return {
    decision: "block",
    reason: `Doberman kept a settings change from applying. ${objection} If you made it, restart Claude Code.`,
  };
}
