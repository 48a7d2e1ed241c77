import { homeDir } from "../app/place.ts";
import { selfCommand } from "../app/self.ts";
import { UsageError } from "../core/errors.ts";
import type { HookEvent, Host, Scope } from "./host.ts";
import { HOSTS } from "./registry.ts";

/** A place where one host's hooks are, or could be. */
export interface Site {
  host: Host;
  scope: Scope;
  file: string;
}

export function userFolderOf(host: Host): string {
  return (host.userFolderVariable && Deno.env.get(host.userFolderVariable)) || `${homeDir()}/${host.userFolder}`;
}

/** Without a scope, the first that the host has. */
export function siteOf(host: Host, root: string, scope = Object.keys(host.files)[0] as Scope): Site {
  const name = host.files[scope];
  if (!name) throw new UsageError(`${host.title} has no ${scope} settings for hooks. Leave out --${scope}.`);
  return { host, scope, file: `${scope === "global" ? userFolderOf(host) : root}/${name}` };
}

export function allSites(root: string, hosts: readonly Host[] = HOSTS): Site[] {
  return hosts.flatMap((host) => Object.keys(host.files).map((scope) => siteOf(host, root, scope as Scope)));
}

/** Without an event, Doberman takes it from the payload. */
export function hookCommand(host: Host, event?: HookEvent): string[] {
  return [...selfCommand(), "hook", ...event ? [event] : [], "--host", host.name];
}
