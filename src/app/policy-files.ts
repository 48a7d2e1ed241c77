import { causeOf } from "../core/errors.ts";
import { resolve } from "../core/posix.ts";
import { fileInfo } from "../store/files.ts";
import { withSlashes } from "./place.ts";
import type { Workspace } from "./workspace.ts";

export const POLICY_FILES = {
  policies: ".doberman/policies.yaml",
  role: ".doberman/role.yaml",
  team: "doberman.policy.yaml",
  floor: Deno.build.os === "windows" ? "C:/ProgramData/doberman/policies.yaml" : "/etc/doberman/policies.yaml",
};

/** Null where there is no such file. */
export type FileText = string | null | { unreadable: string };
export type PolicyTexts = Record<keyof typeof POLICY_FILES, FileText>;

const MAX_BYTES = 64 * 1024;

function textOf(path: string, followLink = false): FileText {
  const entry = fileInfo(path);
  if (!entry) return null;
  try {
    // A clone could ship a link to a device or to a secret.
    const { isFile, size } = followLink ? Deno.statSync(path) : entry;
    if (!isFile) return { unreadable: "it is a link or a folder" };
    return size > MAX_BYTES ? { unreadable: "it is larger than 64 KB" } : Deno.readTextFileSync(path);
  } catch (error) {
    return { unreadable: causeOf(error) };
  }
}

/** A git worktree that lacks one of the files uses that of `main`, its main checkout. */
export function readPolicyTexts({ place }: Workspace, main?: string): PolicyTexts {
  const inRepo = (name: string) => textOf(`${place.root}/${name}`) ?? (main ? textOf(`${main}/${name}`) : null);
  const { policies, role, team, floor } = POLICY_FILES;
  return { policies: inRepo(policies), role: inRepo(role), team: inRepo(team), floor: textOf(floor, true) };
}

/** Changes whenever the ledger's file is written or replaced. */
export function ledgerStamp({ stateDir }: Workspace): string {
  const info = fileInfo(`${stateDir}/policies.db`);
  // A killed writer leaves its rows in the write-ahead log.
  const logged = fileInfo(`${stateDir}/policies.db-wal`)?.size ?? 0;
  return info ? `${info.ino} ${info.size} ${info.mtime?.getTime()} ${logged}` : "";
}

/** The main checkout of a git worktree. It must name the worktree in turn, as anyone can write a `.git` file. */
export function mainCheckout(root: string): string | undefined {
  const pointer = (folder: string, file: string) =>
    resolve(folder, withSlashes(`${textOf(`${folder}/${file}`)}`.replace(/^gitdir:/, "").trim()));
  const gitDir = pointer(root, ".git");
  const main = /^(.+)\/\.git\/worktrees\/[^/]+$/.exec(gitDir)?.[1];
  return main && pointer(gitDir, "gitdir") === `${root}/.git` ? main : undefined;
}
