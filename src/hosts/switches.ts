/** The settings with which a host stops running our hooks, or lets another hook undo them. */
import { messageOf } from "../core/errors.ts";
import { parseToml } from "./codex-trust.ts";
import type { Host, Json } from "./host.ts";
import { Settings } from "./settings.ts";
import { userFolderOf } from "./site.ts";

export function readSettings(file: string): Json {
  return file.endsWith(".toml") ? parseToml(file) : new Settings(file).value;
}

/** One sentence for each switch that is thrown, naming the file and the fix. */
export function thrownSwitches(host: Host, root: string): string[] {
  return (host.switches?.files(root, userFolderOf(host)) ?? []).flatMap((file) => {
    try {
      const setting = host.switches!.thrown(readSettings(file));
      return setting ? [`${setting} in ${file} turns the hooks off. Remove it.`] : [];
    } catch (error) {
      return [messageOf(error)];
    }
  });
}
