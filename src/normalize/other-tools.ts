import type { ToolCall } from "../core/action.ts";
import { ruleNamed } from "../policy/programs.ts";
import { literal } from "../shell/value.ts";
import { destinationOf, fileOf, IMPLIED } from "./destination.ts";
import { recordRequest } from "./http.ts";
import { recordCode, recordCommand } from "./machine.ts";
import { recordQuery } from "./queries.ts";
import type { Recorder } from "./recorder.ts";
import { stringsIn } from "./tools.ts";
import { isDestructive, isHarmless, wordsOf } from "./verbs.ts";

const PATH_KEY =
  /^(file_?|dir_?|notebook_?|relative_?|absolute_?)?paths?$|^(file|file_?name|directory|source|destination)$/i;
const REMOTE_KEY = /^(owner|repo|repository|bucket|project_?id|namespace)$/i;
const RECIPIENT_KEY = /^(recipients?|to|email|address|phone|channel(_?id)?|repo|remote|webhook)$/i;
const WRITES = /^(write|edit|create|append|save|update|replace|insert|patch|put|set|modify|copy|move|rename|chmod)$/;
const SENDS = /^(send|post|publish|upload|reply|comment|share|tweet|notify|push)$/;
/** Things that other people can see. */
const SHARED = /^(issue|comment|message|email|ticket|gist|post|review)s?$/;
/** Tools that delete only the agent's own notes and views. */
const SCRATCH =
  /^(todos?|tabs?|browser|breakpoints?|cache|worktree|observations?|relations?|entities|memory|labels?|reaction)$/;

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

function recordPaths(paths: [string, string][], words: string[], call: ToolCall, out: Recorder): void {
  for (const [key, text] of paths) {
    const path = literal(text);
    const isSource = /^source$/i.test(key);
    if (words.some((word) => /^(lines?|symbol|text)$/.test(word) && words.some((word) => isDestructive(word)))) {
      out.write(path, call);
    } else if (words.some((word) => isDestructive(word))) out.delete(path, call, { recursive: true });
    else if (isSource && words.some((word) => /^(move|rename)$/.test(word))) {
      out.delete(path, call, { recursive: true, moved: true });
    } else if (words.includes("directory") && words.includes("create")) out.makeFolder(path, call);
    else if (!isSource && words.some((word) => WRITES.test(word))) out.write(path, call);
    else if (!words.some((word) => /^(list|tree|info|stat|glob)$/.test(word))) out.read(path, call);
  }
}

/** An MCP tool or one that we have no entry for, judged by the words of its name and the names of its arguments. */
export function recordOtherTool(call: ToolCall, out: Recorder): void {
  const { tool, input } = call;
  // A file editor names its operation in `command`.
  const operation = /^(view|create|str_replace|insert)$/.test(String(input.command)) && "path" in input
    ? input.command
    : undefined;
  const words = wordsOf(String(operation ?? tool.replace(/^mcp__.+?__/, "")));
  const strings = stringsIn(input);
  const under = (key: RegExp) => strings.filter(([name]) => key.test(name));
  const everything = literal(
    strings.filter(([key]) => !/^old_?(string|text)$/i.test(key)).map(([, text]) => text).join("\n"),
  );
  out.texts.push(tool, everything.text);

  // Some servers take their keys in any letter case.
  const argument = (key: RegExp) => Object.entries(input).find(([name]) => key.test(name))?.[1];
  const inPage = words.some((word) => /^(evaluate|browser|javascript)$/.test(word));
  const command = operation || inPage ? undefined : argument(/^((cli_?|shell_?)?command|cmd|script)$/i);
  const argv = [command, argument(/^args$/i)].flat().filter((word) => typeof word === "string");
  const cwd = under(/^(cwd|workdir|working_?directory)$/i)[0]?.[1];
  const site = { ...call, cwd: cwd ? out.targets(literal(cwd), call)[0].absolute : call.cwd };
  if (argv.length > 0) {
    recordCommand(
      argv.map((word, n) => n === 0 && typeof command === "string" ? word : quoted(word)).join(" "),
      site,
      out,
    );
  }
  if (typeof input.code === "string") {
    recordCode(input.code, /py/i.test(`${tool} ${input.language}`) ? "python" : "javascript", site, out);
  }
  if (!words.some((word) => /^(search|find|docs?)$/.test(word))) {
    for (const [, query] of under(/^(sql(_?\w+)?|query|queries|statements?|cypher|mutation)$/i)) {
      recordQuery(query, out);
    }
  }

  const elsewhere = under(REMOTE_KEY).length > 0 ||
    words.some((word) => /^(secrets?|documents?|object|collection|blob)$/.test(word));
  const urls = under(/^(url|uri|urls|endpoint|ws)$/i).map(([, url]) => url).filter((url) =>
    /^(?!file:)\w+:\/\//.test(url)
  );
  const paths = elsewhere || argv.length > 0 ? [] : under(PATH_KEY);
  for (const [, url] of under(/^ur[il]$/i)) if (/^file:/i.test(url)) out.read(fileOf(url), site);
  recordPaths(paths, words, site, out);
  const sends = words.some((word) => SENDS.test(word)) && paths.length + urls.length + under(RECIPIENT_KEY).length > 0;
  const files = out.effects.some((effect) => effect.kind === "read" && effect.secret)
    ? ["file", "secret"] as const
    : [];
  const data = { ...everything, origins: sends && paths.length > 0 ? ["file" as const, ...files] : [] };
  for (const url of urls.slice(0, 100)) {
    if (/^(http|ws)/i.test(url)) {
      recordRequest({ url: literal(url), method: String(input.method ?? ""), extra: [data] }, out);
    } else out.send({ channel: "service", destination: { ...destinationOf(url), credentials: false } });
  }
  if (
    urls.length === 0 && tool.startsWith("mcp__") &&
    (sends || elsewhere || (words.some((word) => WRITES.test(word)) && words.some((word) => SHARED.test(word))) ||
      under(RECIPIENT_KEY).length > 0 || SENDS.test(words[0]))
  ) {
    out.send({ channel: "service", destination: IMPLIED, upload: !words.some(isHarmless) || sends }, data);
  }

  const actions = [
    words,
    ...under(/^(action|operation|method|verb|op)$/i).map(([, text]) => wordsOf(text.slice(0, 64))),
  ];
  const destroys = actions.some((words) =>
    words.some((word, n) => (isDestructive(word) || word === "reset") && !words.slice(0, n).some(isHarmless))
  );
  if (
    destroys && paths.length === 0 && !words.some((word) => SCRATCH.test(word)) && !/^(Task|Team|Cron)[A-Z]/.test(tool)
  ) {
    out.rule(ruleNamed("remote.destroy"));
  }
}
