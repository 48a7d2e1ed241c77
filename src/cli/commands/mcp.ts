import { resolve } from "node:path";
import { selfCommand } from "../../app/self.ts";
import { openWorld } from "../../app/world.ts";
import { DobermanError } from "../../core/errors.ts";
import { printable } from "../../core/text.ts";
import { McpConfig, PROJECT_MCP_FILES } from "../../hosts/mcp-config.ts";
import { applyChange, readText } from "../../hosts/settings.ts";
import type { Handler, Invocation } from "../command.ts";
import { print } from "../output.ts";

/** How many words stand before the server's own command. */
function wrapperLength(words: string[]): number {
  const wrapper = words.slice(0, words.indexOf("--") + 1);
  const ours = words[0] === selfCommand()[0] || /doberman[^\\/]*$/i.test(words[0]);
  return ours && wrapper.includes("serve") && wrapper.length < words.length ? wrapper.length : 0;
}

function configsOf({ operands, path }: Invocation): McpConfig[] {
  const { root } = openWorld(path).place;
  const files = operands.length > 0 ? operands : PROJECT_MCP_FILES.map((name) => `${root}/${name}`);
  return files.flatMap((file) => {
    const text = readText(file);
    if (text === undefined && operands.length > 0) throw new DobermanError(`There is no file ${file}.`);
    return text === undefined ? [] : [new McpConfig(resolve(file), text)];
  });
}

/** Changes nothing unless every file can be edited. */
function rewrap(invocation: Invocation, verb: "wrap" | "unwrap"): void {
  const { options, operands, path } = invocation;
  const place = options.path && operands.length > 0 ? ["--path", path] : [];
  const lines: string[] = [];
  const changed = new Set<McpConfig>();
  for (const config of configsOf(invocation)) {
    for (const server of config.servers) {
      const { name, words } = server;
      const say = (text: string) => lines.push(printable(`${name}: ${text} (${config.file})`));
      const length = wrapperLength(words);
      const wrapper = verb === "wrap" ? [...selfCommand(), "serve", "--name", name, ...place, "--"] : [];
      if (words.length === 0) say("skipped, because it is not started by a command");
      else if (words.length === 1 && /^[^\\/]+ /.test(words[0])) say('skipped; move its arguments to "args"');
      else if (`${wrapper}` === `${words.slice(0, length)}`) say(verb === "wrap" ? "already wrapped" : "not wrapped");
      else {
        config.replaceStart(server, length + 1, [...wrapper, words[length]]);
        changed.add(config);
        say(options["dry-run"] ? `would ${verb}` : `${verb}ped`);
      }
    }
  }
  if (lines.length === 0) {
    throw new DobermanError(`No MCP server was found. Name its config: doberman mcp ${verb} FILE`);
  }
  if (options["dry-run"]) changed.clear();
  changed.forEach(applyChange);
  print([...lines, ...changed.size > 0 ? ["Restart the client to apply this."] : []].join("\n"));
}

export const wrap: Handler = (invocation) => rewrap(invocation, "wrap");
export const unwrap: Handler = (invocation) => rewrap(invocation, "unwrap");
