import { VERSION } from "../../core/version.ts";
import type { Handler } from "../command.ts";
import { print, printJson } from "../output.ts";

export const version: Handler = ({ options }) => {
  const about = { version: VERSION, runtime: `Deno ${Deno.version.deno}`, target: Deno.build.target };
  if (options.json) printJson(about);
  else print(`doberman ${about.version} (${about.runtime}, ${about.target})`);
};
