import { wildcard } from "../../core/glob.ts";
import { dirname } from "../../core/posix.ts";
import { subshell } from "../../shell/scope.ts";
import { EMPTY, isKnown, joined, literal, unknown, type Value } from "../../shell/value.ts";
import { flagValue, hasFlag, withRole } from "../arguments.ts";
import { type Command, inFolder, type Reader, type Reading, variablesLike } from "../command.ts";
import { destinationOf, IMPLIED } from "../destination.ts";

const ROUTE_VARIABLES = [
  "HTTP_PROXY",
  "HTTPS_PROXY",
  "ALL_PROXY",
  "PIP_INDEX_URL",
  "PIP_EXTRA_INDEX_URL",
  "UV_INDEX_URL",
  "NPM_CONFIG_REGISTRY",
  "GOPROXY",
];
const SETS_A_ROUTE = /(?<!no_)proxy$|registry|index_url|_index$|find_links|^home$|config_(home|file)$|userconfig/i;
const OWN_SOURCE = /^(\w+\+)?\w+:\/\/|@ ?(git\+)?https?:|^(git@|github:|gitlab:|bitbucket:|gist:)/;
const REPO_SHORTHAND = /^[\w-]+\/[\w.-]+(#.*)?$/;

const MANIFESTS: Record<string, [file: string, key: string]> = {
  deno: ["deno.json", "tasks"],
  composer: ["composer.json", "scripts"],
};
const MAX_WORKSPACES = 200;

interface Manifest {
  folder: string;
  content: Value;
}

/** The nearest file of this name from the working folder up, with the folder that holds it. */
function nearest(name: string, { out, scope }: Reading): Manifest | undefined {
  if (scope.remote || !isKnown(literal(scope.cwd))) return undefined;
  for (let folder = scope.cwd; folder.length > 1 && folder.includes("/"); folder = dirname(folder)) {
    const content = out.loaded(out.read(literal(`${folder}/${name}`), scope, true));
    if (isKnown(content)) return { folder, content };
    if (folder === out.world.place.root) break;
  }
}

/** A package fetch. `runs` is the program of a runner such as npx, which fetches nothing if that is installed. */
export function recordFetch(command: Command, runs?: Value): void {
  const { out, scope, name } = command;
  const installed = (folder: string) => out.world.files.kind(`${folder}/node_modules/.bin/${runs?.text}`);
  if (hasFlag(command, "--offline", "--no-index") || (runs && [scope.cwd, out.world.place.root].some(installed))) {
    return;
  }
  const packages = runs ? [runs] : withRole(command, "package");
  const explicit = [
    ...withRole(command, "route"),
    ...packages.filter((source) =>
      OWN_SOURCE.test(source.text) || (!isKnown(source) && !scope.lenient && !runs) ||
      (/^(npm|pnpm|yarn|bun)$/.test(name) && !runs && REPO_SHORTHAND.test(source.text))
    ),
  ];
  const ambient = !runs && ROUTE_VARIABLES.some((name) => out.world.env(name) || out.world.env(name.toLowerCase()));
  const byVariable = variablesLike(SETS_A_ROUTE, command).length > 0;
  const url = explicit.find(({ text }) => text.includes("://"));
  out.send(
    {
      channel: "package",
      destination: url ? destinationOf(url.text.replace(/^.*?(?=\w+:\/\/)/, "")) : IMPLIED,
      external: true,
      rerouted: explicit.length > 0 || byVariable || ambient,
      chained: !runs && !scope.lenient && !scope.remote && !hasFlag(command, "--dry-run"),
    },
    ...packages,
    ...explicit,
  );
}

/** An unreadable manifest has no scripts for the package manager either. */
function parsed({ text }: Value): Record<string, Record<string, unknown> | undefined> {
  try {
    return JSON.parse(text.replace(/^\ufeff/, "")) ?? {};
  } catch {
    return {};
  }
}

/** The manifests of the workspaces that a command selects, by name or by folder. */
function workspaces(selector: string, { out }: Reading): Manifest[] {
  const { root } = out.world.place;
  const wanted = selector.replace(/^(\.\.\.|\.\/)|\.\.\.$/g, "");
  return ["*", "!(node_modules)/*"]
    .flatMap((folders) => out.targets({ ...literal(`${root}/${folders}/package.json`), glob: true }, { cwd: root }))
    .slice(0, MAX_WORKSPACES)
    .map(({ absolute }) => ({
      folder: dirname(absolute),
      content: out.loaded(out.read(literal(absolute), { cwd: root }, true)),
    }))
    .filter(({ folder, content }) =>
      [folder, `/${parsed(content).name}`].some((name) => wildcard(`*/${wanted}`, name))
    );
}

function runScript(
  { folder, content }: Manifest,
  key: string,
  [script, ...args]: Value[],
  reading: Reading,
): Value | undefined {
  const { shell, scope, stdin } = reading;
  const scripts = parsed(content)[key] ?? {};
  const running = `${folder} ${script.text}`;
  if (typeof scripts[script.text] !== "string") return undefined;
  return joined((scope.running.includes(running) ? [] : ["pre", "", "post"]).map((stage) => {
    const code = scripts[stage + script.text];
    const child = subshell(scope, {
      cwd: folder,
      fallbackCwd: undefined,
      lenient: !!content.file,
      running: [...scope.running, running],
    });
    child.variables["@"] = args.filter(({ text }) => text !== "--");
    return typeof code !== "string"
      ? EMPTY
      : shell.source(stage || args.length === 0 ? code : `${code} "$@"`, child, stdin);
  }));
}

/** `npm run NAME`, `yarn NAME`, `deno task NAME` and their kin. */
export const readPackageScript: Reader = (given) => {
  const command = inFolder(given);
  const { name, operands, subcommand: [verb], shell, scope, stdin } = command;
  if (name === "yarn" && operands[0]?.text === "workspace") {
    return shell.command([literal(name), literal("--filter"), ...operands.slice(1)], scope, stdin);
  }
  const argv = verb && !/^(run|run-script|task)$/.test(verb) ? [literal(verb), ...operands] : operands;
  if (argv.length === 0) {
    if (name === "yarn" && !hasFlag(command, "-v", "--version", "--help")) recordFetch(command);
    return unknown();
  }
  const [file, key] = MANIFESTS[name] ?? ["package.json", "scripts"];
  const selector = hasFlag(command, "-r", "--recursive", "--workspaces")
    ? "*"
    : flagValue(command, "--filter", "-F", "-w", "--workspace")?.text;
  const manifests = selector ? workspaces(selector, command) : [nearest(file, command) ?? []].flat();
  const outputs = manifests.flatMap((manifest) => runScript(manifest, key, argv, command) ?? []);
  if (outputs.length > 0 || /^(npm|deno|node)$/.test(name)) return joined(outputs);
  // The others go on to look for a program, or bun for a file, of that name.
  return shell.command(
    name === "bun" && /\.\w+$/.test(argv[0].text) ? [literal("node"), ...argv] : argv,
    subshell(scope),
    stdin,
  );
};
