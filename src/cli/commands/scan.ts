import { type Capability, capability, MAX_FILES_SCANNED, scanFiles } from "../../app/scan.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { openWorld } from "../../app/world.ts";
import { messageOf } from "../../core/errors.ts";
import { plural, printable, printableLine } from "../../core/text.ts";
import type { Place } from "../../core/world.ts";
import { findSecrets } from "../../detect/secrets.ts";
import { PROJECT_MCP_FILES, type Server, serversIn } from "../../hosts/mcp-config.ts";
import { openSettings } from "../../hosts/toml.ts";
import type { Handler } from "../command.ts";
import { bold, dim, print, printJson, red, report, yellow } from "../output.ts";

const EVIDENCE_SHOWN = 8;
/** A package with its version, and not a URL with a user at an address. */
const PINNED = /[ =][@\w./[\]-]{1,214}(@|==)\d+\.\d/;

const USER_CONFIGS = [
  "~/.claude.json",
  "~/.cursor/mcp.json",
  "~/.gemini/settings.json",
  "~/.codex/config.toml",
  "~/.copilot/mcp-config.json",
];

const ADVICE: Record<string, string> = {
  credentials_in_source: "Any read of these hands the agent a credential. Move it out and replace it.",
  secret_files: "Reading one needs your approval; sending one is blocked.",
  home_credentials: "Reading one needs your approval; sending one is blocked.",
  planted_instructions: "These hold hidden text or wording that gives an agent orders. Read them yourself.",
  protected_files: "The agent cannot change these.",
  sensitive_files: "Changing one needs your approval.",
  mcp_inline_secrets: "The configuration holds a credential. Refer to a variable instead.",
  mcp_unpinned_packages: "Each start may fetch new code. Name an exact version.",
  mcp_unproxied_servers: "Hooks judge their calls; `doberman mcp wrap` also pins their tool definitions.",
};

function serversAt(name: string, { root, home }: Place): Server[] {
  const file = name.startsWith("~") ? home + name.slice(1) : `${root}/${name}`;
  try {
    // Claude Code keeps every project's own servers in the user's file.
    return serversIn(openSettings(file).value)
      .filter(({ path }) => path[0] !== "projects" || path[1] === root)
      .map((server) => ({ ...server, name: `${name}: ${server.name}` }));
  } catch (error) {
    report("warning", printable(messageOf(error)));
    return [];
  }
}

function scanServers(configs: string[], place: Place): Capability[] {
  const servers = configs.flatMap((name) => serversAt(name, place));
  const where = (test: (line: string, server: Server) => boolean) =>
    servers.filter((server) => test(server.words.join(" "), server)).map(({ name }) => name);
  const holdsSecret = (line: string, { entry }: Server) => findSecrets(`${line} ${JSON.stringify(entry)}`).length > 0;
  const isUnpinned = (line: string) => /\b(npx|bunx|uvx|dlx|pipx)\b/.test(line) && !PINNED.test(line);
  return [
    capability("mcp_inline_secrets", "mcp", "high", where(holdsSecret)),
    capability("mcp_unpinned_packages", "mcp", "medium", where(isUnpinned)),
    capability("mcp_unproxied_servers", "mcp", "low", where((line) => !/doberman.* serve\b/.test(line))),
  ];
}

function show({ name, risk, evidence }: Capability): void {
  const paint = { low: dim, medium: yellow, high: red, critical: red }[risk];
  print(`${bold(name)} (${paint(risk)})\n  ${dim(ADVICE[name])}`);
  for (const item of evidence.slice(0, EVIDENCE_SHOWN)) print(`  ${printableLine(item)}`);
  if (evidence.length > EVIDENCE_SHOWN) print(`  and ${evidence.length - EVIDENCE_SHOWN} more (--json lists all)`);
  print();
}

export const scan: Handler = async ({ options, path }) => {
  const world = openWorld(path);
  const { files, capabilities } = await scanFiles(await openWorkspace(path), world);
  capabilities.push(
    ...scanServers(options.mcp ? [...PROJECT_MCP_FILES, ...USER_CONFIGS] : PROJECT_MCP_FILES, world.place),
  );
  if (files === MAX_FILES_SCANNED) report("warning", `Only the ${files} files nearest the root were scanned.`);
  if (options.json) return printJson({ version: 1, path: world.place.root, capabilities });
  if (!options.quiet) capabilities.filter(({ present }) => present).forEach(show);
  const findings = capabilities.flatMap(({ evidence }) => evidence).length;
  print(`Scanned ${plural(files, "file")} in ${printable(world.place.root)}: ${plural(findings, "finding")}.`);
};
