import { delimiter } from "node:path";
import { homeDir } from "../app/place.ts";
import { selfCommand } from "../app/self.ts";
import { UsageError } from "../core/errors.ts";
import { fileInfo } from "../store/files.ts";
import type { HookEvent, Host, Scope } from "./host.ts";
import { HOSTS } from "./registry.ts";
import type { Resident } from "./resident.ts";

/** A place where one host's hooks are, or could be. */
export interface Site {
  host: Host;
  scope: Scope;
  file: string;
  /** Null for command hooks only. Left out, whichever the file has stays. */
  resident?: Resident | null;
}

export function userFolderOf(host: Host): string {
  return host.userFolder(homeDir(), Deno.env.get);
}

/** Without a scope, the first that the host has. */
export function siteOf(host: Host, root: string, scope = Object.keys(host.files)[0] as Scope): Site {
  const name = host.files[scope];
  if (!name) throw new UsageError(`${host.title} has no ${scope} settings for hooks. Leave out --${scope}.`);
  return { host, scope, file: `${scope === "global" ? userFolderOf(host) : root}/${name}` };
}

/** In the home folder, a project's file is the global one. */
export function allSites(root: string, hosts: readonly Host[] = HOSTS): Site[] {
  const sites = hosts.flatMap((host) => Object.keys(host.files).map((scope) => siteOf(host, root, scope as Scope)));
  return [...new Map(sites.map((site) => [site.file, site])).values()];
}

/** Without an event, Doberman takes it from the payload. */
export function hookCommand(host: Host, event?: HookEvent): string[] {
  return [...selfCommand(), "hook", ...event ? [event] : [], "--host", host.name];
}

/** The options that name a site on the command line. */
export function flagsOf({ host, scope }: Site): string {
  return `--host ${host.name}${scope === "project" ? "" : ` --${scope}`}`;
}

/** Whether the user seems to have this host. */
export function isPresent(host: Host): boolean {
  const path = (Deno.env.get("PATH") ?? "").split(delimiter).filter(Boolean);
  return [userFolderOf(host), ...path.map((folder) => `${folder}/${host.name}`)].some(fileInfo);
}
