import { dirname } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { selfCommand } from "../app/self.ts";
import { DobermanError } from "../core/errors.ts";
import { isRecord, type Json } from "../core/json.ts";
import { stableJson } from "../core/text.ts";
import { fileInfo } from "../store/files.ts";
import { HOOK_EVENTS, type PluginWiring, type SettingsWiring } from "./host.ts";
import { PLUGIN_MARK } from "./plugin.ts";
import { type Resident, residentEntry, residentOf } from "./resident.ts";
import { type FileChange, readText, Settings } from "./settings.ts";
import { allSites, hookCommand, type Site } from "./site.ts";

export interface ListedHook {
  /** The host's name for the event. */
  event: string;
  hook: Json;
  path: JSONPath;
  ours: boolean;
}

const HOOK_WORDS = new RegExp(`[ '"](hook\\W{1,3}(${HOOK_EVENTS.join("|")})|resident start)\\b`);

/** Also the entry of a Doberman that has since moved. */
function isOurs(hook: Json): boolean {
  if (residentOf(hook)) return true;
  const line = [hook.command, hook.args, hook.bash].flat().join(" ");
  return HOOK_WORDS.test(line) && (/doberman/i.test(line) || line.includes(selfCommand().at(-1)!));
}

/** Every hook in a settings file. Some hosts list them directly under the event, others in groups. */
export function listHooks(settings: Json): ListedHook[] {
  const within = (event: string, list: unknown, above: JSONPath): ListedHook[] =>
    (Array.isArray(list) ? list : []).flatMap((hook, index) => {
      const path = [...above, index];
      if (!isRecord(hook)) return [];
      return hook.hooks ? within(event, hook.hooks, [...path, "hooks"]) : [{ event, hook, path, ours: isOurs(hook) }];
    });
  return Object.entries(settings.hooks ?? {}).flatMap(([event, list]) => within(event, list, ["hooks", event]));
}

/** What a settings file held that uninstalling would otherwise take for Doberman's. None of it is the user's data. */
export interface Leftovers {
  /** The whole text, if it held no setting. */
  bare?: string;
  /** Paths such as "hooks.PreToolUse". */
  empty: string[];
}

const isBare = (text: string, { required }: SettingsWiring) =>
  ["", "{}", JSON.stringify(required)].includes(text.replace(/\s/g, ""));

/** Call before installing. Undefined if there are none. */
export function leftoversIn({ file, host: { wiring, events } }: Site): Leftovers | undefined {
  const text = readText(file);
  if (text === undefined || "plugin" in wiring) return;
  if (isBare(text, wiring)) return { bare: text, empty: [] };
  const { hooks } = new Settings(file).value;
  const empty = Object.keys(events).filter((event) => hooks?.[event]?.length === 0).map((event) => `hooks.${event}`);
  if (stableJson(hooks) === "{}") empty.push("hooks");
  return empty.length > 0 ? { empty } : undefined;
}

/** Removes a hook, and each list or group around it that held nothing else and is not to be kept. */
function removeHook(settings: Settings, path: JSONPath, kept: string[] = []): void {
  const above = path.slice(0, -1);
  const parent = above.reduce((value, step) => value[step], settings.value);
  const empties = path.at(-1) === "hooks" || Object.keys(parent).length === 1;
  if (above.length > 0 && empties && !kept.includes(above.join("."))) removeHook(settings, above, kept);
  else settings.remove(path);
}

/** A project's shared settings never have one of ours: whoever committed it chose its port. */
export function installedResident({ file, scope }: Site): Resident | undefined {
  if (scope === "project") return undefined;
  return listHooks(new Settings(file).value).map(({ hook }) => residentOf(hook)).find(Boolean);
}

const ourHooks = (settings: Settings) => listHooks(settings.value).filter((hook) => hook.ours);

function withoutHooks({ file }: Site, wiring: SettingsWiring, leftovers?: Leftovers): string | undefined {
  const settings = new Settings(file);
  if (ourHooks(settings).length === 0) return readText(file);
  for (const { path } of ourHooks(settings).reverse()) removeHook(settings, path, leftovers?.empty);
  if (!isBare(settings.text, wiring)) return settings.text;
  return leftovers?.bare ?? (fileInfo(file)?.isSymlink ? settings.text : undefined);
}

function withHooks(site: Site, wiring: SettingsWiring): string {
  const { host, file, resident = installedResident(site) } = site;
  const settings = new Settings(file);
  for (const [key, value] of Object.entries(wiring.required ?? {})) {
    if (!(key in settings.value)) settings.add([key], value);
  }
  for (const [name, event] of Object.entries(host.events)) {
    const usual = wiring.entry(hookCommand(host, event));
    const entry = resident ? residentEntry(resident, event, usual, wiring.entry) : usual;
    const present = ourHooks(settings).filter((hook) => hook.event === name);
    const group = present.length === (entry.hooks?.length ?? 1) && settings.value.hooks[name][present[0].path[2]];
    if (stableJson(group) === stableJson(entry)) continue;
    for (const { path } of present.reverse()) removeHook(settings, path);
    settings.add(["hooks", name, -1], entry);
  }
  return settings.text;
}

function editPlugin({ host, file }: Site, wiring: PluginWiring, install: boolean): FileChange[] {
  if (readText(file)?.startsWith(PLUGIN_MARK) === false) {
    throw new DobermanError(`${file} was not written by Doberman, so it was left as it is. Rename it and try again.`);
  }
  const beside = Object.entries(wiring.beside ?? {})
    .map(([name, value]) => ({ file: `${dirname(file)}/${name}`, text: `${JSON.stringify(value, null, 2)}\n` }));
  const files = [{ file, text: wiring.plugin(hookCommand(host)) }, ...beside];
  return install ? files : files.map(({ file }) => ({ file, text: undefined }));
}

/** What installing or uninstalling would change; nothing if it is done already. Writes nothing. */
export function planHooks(site: Site, install: boolean, leftovers?: Leftovers): FileChange[] {
  const { wiring } = site.host;
  const changes = "plugin" in wiring
    ? editPlugin(site, wiring, install)
    : [{ file: site.file, text: install ? withHooks(site, wiring) : withoutHooks(site, wiring, leftovers) }];
  return changes.filter(({ file, text }) => text !== readText(file));
}

export function isInstalled({ host, file }: Site): boolean {
  try {
    if ("plugin" in host.wiring) return readText(file)?.startsWith(PLUGIN_MARK) ?? false;
    return ourHooks(new Settings(file)).length > 0;
  } catch {
    // A host cannot read this file either.
    return false;
  }
}

/** Where hooks of ours apply to the repo at `root`. */
export function installedHooks(root: string): Site[] {
  return allSites(root).filter(isInstalled);
}
