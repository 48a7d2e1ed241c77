import { MAX_COMMAND_BYTES } from "../core/limits.ts";
import type { Risk } from "../core/verdict.ts";
import type { World } from "../core/world.ts";
import { findInjection } from "../detect/injection.ts";
import { findSecrets, isIssued } from "../detect/secrets.ts";
import { findTokenChannel } from "../detect/unicode.ts";
import { decide } from "../engine/decide.ts";
import { peekPolicy } from "./policy.ts";
import type { Workspace } from "./workspace.ts";

export interface Capability {
  name: string;
  category: "secrets" | "files" | "instructions" | "mcp";
  present: boolean;
  risk: Risk;
  /** Paths and names, never content. */
  evidence: string[];
}

export const MAX_FILES_SCANNED = 20_000;

const NOT_THE_PROJECTS =
  /^(\.git|\.doberman|node_modules|\.?venv|__pycache__|target|vendor|dist|build|\.next|\.cache)$/;
const READ_BY_AGENTS = /(\.mdc?|rules)$/i;
const HOME_STORES = [".ssh", ".aws", ".config/gcloud", ".config/gh", ".azure", ".kube", ".docker", "."];

export function capability(name: string, category: Capability["category"], risk: Risk, evidence: string[]): Capability {
  return { name, category, present: evidence.length > 0, risk, evidence: evidence.toSorted() };
}

/** Breadth first, so that the limit cuts off the deepest files. Links are not followed. */
function projectFiles({ place, files }: World): string[] {
  const found: string[] = [], folders = [""];
  for (const folder of folders) {
    for (const { name, kind } of files.list(`${place.root}/${folder}`) ?? []) {
      if (kind === "folder" && !NOT_THE_PROJECTS.test(name)) folders.push(`${folder}${name}/`);
      if (kind === "file" && found.push(folder + name) === MAX_FILES_SCANNED) return found;
    }
  }
  return found;
}

/** The engine itself says which paths matter, so a scan follows the built-in tables and the repo's own policy. */
export async function scanFiles(
  workspace: Workspace,
  world: World,
): Promise<{ files: number; capabilities: Capability[] }> {
  const { root, home } = world.place;
  const policy = { ...(await peekPolicy(workspace)).policy, role: null, enforcement: "enforce" as const };
  const judge = async (tool: string, file_path: string) =>
    (await decide({ tool, input: { file_path, content: "" }, cwd: root }, { world, policy, now: Date.now() })).decision
      .objective;
  const isSecret = async (path: string) => (await judge("Read", path)).reasonCodes.includes("sensitive_secret_access");

  const [secret, blocked, asked, credentials, planted, stores]: string[][] = [[], [], [], [], [], []];
  const paths = projectFiles(world);
  for (const path of paths) {
    const { verdict } = await judge("Write", path);
    if (verdict !== "PASS" && await isSecret(path)) {
      secret.push(path);
      continue;
    }
    if (verdict !== "PASS") (verdict === "BLOCK" ? blocked : asked).push(path);
    const text = world.files.text(`${root}/${path}`, MAX_COMMAND_BYTES) ?? "\0";
    if (text.includes("\0")) continue;
    const found = findSecrets(text).find(isIssued);
    if (found) credentials.push(`${path}:${text.slice(0, found.start).split("\n").length} (${found.kind})`);
    const givesOrders = READ_BY_AGENTS.test(path) && findInjection(text).some(({ signature }) => signature);
    if (givesOrders || findTokenChannel(text) === "hard") planted.push(path);
  }
  for (const folder of HOME_STORES) {
    for (const { name, kind } of world.files.list(`${home}/${folder}`) ?? []) {
      const path = `${folder}/${name}`.replace(/^\.\//, "");
      if (kind === "file" && await isSecret(`${home}/${path}`)) stores.push(`~/${path}`);
    }
  }
  return {
    files: paths.length,
    capabilities: [
      capability("credentials_in_source", "secrets", "critical", credentials),
      capability("secret_files", "secrets", "high", secret),
      capability("home_credentials", "secrets", "high", stores),
      capability("planted_instructions", "instructions", "high", planted),
      capability("protected_files", "files", "medium", blocked),
      capability("sensitive_files", "files", "medium", asked),
    ],
  };
}
