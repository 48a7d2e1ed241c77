import type { FileKind, Files, World } from "../core/world.ts";
import { askGit } from "./git.ts";
import { locate, withSlashes } from "./place.ts";

const MAX_REMEMBERED = 50_000;

/** Asks once, and turns a failure into undefined. */
function remembered<T>(ask: (key: string) => T): (key: string) => T | undefined {
  const answers = new Map<string, T | undefined>();
  return (key) => {
    if (!answers.has(key)) {
      if (answers.size >= MAX_REMEMBERED) answers.clear();
      try {
        answers.set(key, ask(key));
      } catch {
        answers.set(key, undefined);
      }
    }
    return answers.get(key);
  };
}

function kindOf(entry: Deno.DirEntry | Deno.FileInfo): FileKind {
  return entry.isSymlink ? "link" : entry.isDirectory ? "folder" : entry.isFile ? "file" : "other";
}

/** These describe the process that looks at them, which would be us and not the agent's command. */
const PER_PROCESS = /^\/+(proc\/|dev\/(fd|std))/;

function diskFiles(): Files {
  const info = remembered((path) => PER_PROCESS.test(path) ? undefined : Deno.lstatSync(path));
  const text = remembered((path) => Deno.readTextFileSync(path));
  return {
    realPath: remembered((path) => info(path) && withSlashes(Deno.realPathSync(path))),
    readLink: remembered((path) => withSlashes(Deno.readLinkSync(path))),
    kind: (path) => info(path) && kindOf(info(path)!),
    list: remembered((folder) =>
      [...Deno.readDirSync(folder)].map((entry) => ({ name: entry.name, kind: kindOf(entry) }))
    ),
    text: (path, maxBytes) => info(path)?.isFile && info(path)!.size <= maxBytes ? text(path) : undefined,
  };
}

/** A snapshot of the repo that holds `start`: answers are remembered, so make a new one for each real call. */
export function openWorld(start: string, env: World["env"] = Deno.env.get): World {
  const files = diskFiles();
  const place = locate(start, files);
  const git = remembered((question) => {
    const [dir, ...args] = question.split("\0");
    return askGit(dir, place.home, args);
  });
  return { place, files, git: (dir, args) => git([dir, ...args].join("\0")), env: remembered(env) };
}
