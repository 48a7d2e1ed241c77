import { dirname } from "node:path/posix";
import { subshell } from "../../shell/scope.ts";
import { isKnown, joined, literal, unknown, type Value } from "../../shell/value.ts";
import { flagValue, hasFlag, withRole } from "../arguments.ts";
import { type Command, type Reader, type Reading, variablesLike } from "../command.ts";
import { destinationOf, IMPLIED } from "../destination.ts";
import { inFolder } from "../roles.ts";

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
const SETS_A_ROUTE = /(?<!no_)proxy$|registry|index|^home$|^pip_|^npm_config_|config_(home|file)$/i;
const OWN_SOURCE = /^(\w+\+)?\w+:\/\/|@ ?(git\+)?https?:|^(git@|github:|gitlab:|bitbucket:|gist:)/;
const REPO_SHORTHAND = /^[\w-]+\/[\w.-]+(#.*)?$/;

/** The nearest file of this name from the working folder up, with the folder that holds it. */
export function nearest(name: string, { out, scope }: Reading): { folder: string; content: Value } | undefined {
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
      chained: !runs && !scope.lenient && !hasFlag(command, "--dry-run"),
    },
    ...packages,
    ...explicit,
  );
}

function scriptsIn(text: string, key: string): Record<string, unknown> {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""))[key] ?? {};
  } catch {
    // The package manager cannot read it either.
    return {};
  }
}

/** `npm run NAME`, `yarn NAME`, `deno task NAME` and their kin. */
export const readPackageScript: Reader = (given) => {
  const command = inFolder(given);
  const { name, operands, subcommand, shell, scope, stdin } = command;
  const [script, ...args] = subcommand.length > 0 && !/^(run|run-script|task)$/.test(subcommand[0])
    ? [literal(subcommand[0]), ...operands]
    : operands;
  if (!script) {
    return name === "yarn" && given.args.every(({ text }) => !/^(-v|--version|--help)$/.test(text))
      ? void recordFetch(command)
      : unknown();
  }
  const [file, key] = name === "deno"
    ? ["deno.json", "tasks"]
    : name === "composer"
    ? ["composer.json", "scripts"]
    : ["package.json", "scripts"];
  const manifest = flagValue(command, "--filter", "-F", "--workspace") ? undefined : nearest(file, command);
  const scripts = manifest ? scriptsIn(manifest.content.text, key) : {};
  const running = `running ${manifest?.folder} ${script.text}`;
  if (scope.variables[running]) return unknown();
  if (!manifest || !Object.hasOwn(scripts, script.text)) {
    // All but npm go on to look for a program, or for bun a file, of that name.
    const argv = name === "bun" && /\.\w+$/.test(script.text) ? [literal("node"), script, ...args] : [script, ...args];
    return name === "npm" || name === "deno" ? unknown() : shell.command(argv, subshell(scope), stdin);
  }
  return joined(["pre", "", "post"].map((stage) => {
    const code = scripts[stage + script.text];
    const child = subshell(scope, { cwd: manifest.folder, fallbackCwd: undefined, lenient: !!manifest.content.file });
    child.variables[running] = [];
    child.variables["@"] = args.filter(({ text }) => text !== "--");
    return typeof code === "string"
      ? shell.source(stage || args.length === 0 ? code : `${code} "$@"`, child, stdin)
      : literal("");
  }));
};
