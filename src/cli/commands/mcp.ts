import { resolve } from "node:path";
import { selfCommand } from "../../app/self.ts";
import { openWorld } from "../../app/world.ts";
import { DobermanError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { PROJECT_MCP_FILES, type Server, serversIn } from "../../hosts/mcp-config.ts";
import { applyChange } from "../../hosts/settings.ts";
import { openSettings } from "../../hosts/toml.ts";
import { fileInfo } from "../../store/files.ts";
import type { Handler, Invocation } from "../command.ts";
import { print } from "../output.ts";

/** How many words stand before the server's own command. */
function wrapperLength(words: string[]): number {
  const wrapper = words.slice(0, words.indexOf("--") + 1);
  const ours = words[0] === selfCommand()[0] || /doberman[^\\/]*$/i.test(words[0]);
  return ours && wrapper.includes("serve") && wrapper.length < words.length ? wrapper.length : 0;
}

type Config = ReturnType<typeof openSettings>;

function configsOf({ operands, path }: Invocation): Config[] {
  const missing = operands.find((file) => !fileInfo(file));
  if (missing) throw new DobermanError(`There is no file ${missing}. Name your MCP client's config.`);
  const { root } = openWorld(path).place;
  const files = operands.length > 0 ? operands : PROJECT_MCP_FILES.map((name) => `${root}/${name}`);
  return files.map((file) => openSettings(resolve(file)));
}

/** `--name=NAME`, in one word, tells `unwrap` that the server had no `args` of its own. */
function hadNoArgs({ name, entry }: Server): boolean {
  return typeof entry.command === "string" && (!Array.isArray(entry.args) || entry.args.includes(`--name=${name}`));
}

/** Puts `start` in place of the first `count` words of the server's command line. */
function replaceStart(config: Config, server: Server, count: number, start: string[]): void {
  const { path, entry, words } = server;
  const [command, args] = [[...path, "command"], [...path, "args"]];
  if (Array.isArray(entry.command)) return config.replaceStart(command, count, start);
  config.replace(command, start[0]);
  if (!entry.args) return config.add(args, start.slice(1));
  config.replaceStart(args, count - 1, start.slice(1));
  if (start.length + words.length - count === 1 && hadNoArgs(server)) config.remove(args);
}

/** Changes nothing unless every file can be edited. */
function rewrap(invocation: Invocation, verb: "wrap" | "unwrap"): void {
  const { options, operands, path } = invocation;
  const place = options.path && operands.length > 0 ? ["--path", path] : [];
  const lines: string[] = [];
  const changed = new Set<Config>();
  for (const config of configsOf(invocation)) {
    for (const server of serversIn(config.value)) {
      const { name, words, entry } = server;
      const unlisted = (words.length === 1 && /^[^\\/]+ /.test(words[0])) ||
        ("args" in entry && !Array.isArray(entry.args));
      const say = (text: string) => lines.push(printable(`${name}: ${text} (${config.file})`));
      const length = wrapperLength(words);
      const naming = hadNoArgs(server) ? [`--name=${name}`] : ["--name", name];
      const wrapper = verb === "wrap" ? [...selfCommand(), "serve", ...naming, ...place, "--"] : [];
      if (words.length === 0) say("skipped, because it is not started by a command");
      else if (unlisted) say('skipped; list its arguments in "args"');
      else if (`${wrapper}` === `${words.slice(0, length)}`) say(verb === "wrap" ? "already wrapped" : "not wrapped");
      else {
        replaceStart(config, server, length + 1, [...wrapper, words[length]]);
        changed.add(config);
        say(options["dry-run"] ? `would ${verb}` : `${verb}ped`);
      }
    }
  }
  if (lines.length === 0) {
    throw new DobermanError(`No MCP server was found. Name its config: \`doberman mcp ${verb} FILE\`.`);
  }
  if (options["dry-run"]) changed.clear();
  changed.forEach(applyChange);
  print([...lines, ...changed.size > 0 ? ["Restart the client to apply this."] : []].join("\n"));
}

export const wrap: Handler = (invocation) => rewrap(invocation, "wrap");
export const unwrap: Handler = (invocation) => rewrap(invocation, "unwrap");
