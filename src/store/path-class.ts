import type { SecurityObject } from "../core/action.ts";
import { effectsOf, type Target } from "../core/effects.ts";
import { extname } from "../core/posix.ts";
import type { Files } from "../core/world.ts";
import type { Fingerprint } from "./key.ts";

/** Names so common that they say nothing about a project. Any other is stored only as a keyed hash. */
const FOLDERS =
  ` .circleci .claude .codex .cursor .doberman .git .github .vscode __tests__ api app apps assets auth backend
 bin build client cmd common components config core data db deploy dist doc docker docs e2e examples fixtures frontend
 helm hooks infra internal k8s lib main migrations models node_modules packages pages pkg public routes scripts secrets
 server services shared spec src static styles templates terraform test tests tools ui utils vendor views web workflows `;
const EXTENSIONS =
  ` bash c cc cfg cjs conf cpp cs css csv dart db env ex go gradle graphql h hcl hpp html ini ipynb java jpg js
 json jsonc jsx key kt lock log lua md mdx mjs pdf pem php png prisma proto ps1 py rb rs rst scala scss sh sql sqlite
 svelte svg swift tf tfstate tfvars toml ts tsx txt vue xml yaml yml zip `;

const HASH = /#[0-9a-f]{8}/g;

const isIn = (words: string, word: string) => words.split(/\s+/).includes(word);
const hidden = async (name: string, fingerprint: Fingerprint) => `#${(await fingerprint(`class ${name}`)).slice(0, 8)}`;

/** `src/acme/billing` becomes `src/#1f0c9a2e/`: the common names that lead, then one hash for all the rest. */
async function folderClass(folders: readonly string[], fingerprint: Fingerprint): Promise<string> {
  const firstPrivate = folders.findIndex((name) => !isIn(FOLDERS, name));
  const parts = firstPrivate < 0
    ? folders
    : [...folders.slice(0, firstPrivate), await hidden(folders.join("/"), fingerprint)];
  return parts.map((part) => `${part}/`).join("");
}

/** A folder and a kind of file, such as `backend/auth/*.ts`. `*` has no extension, and `.*` is a dotfile. */
export async function pathClass({ relative, absolute, zone }: Target, fingerprint: Fingerprint): Promise<string> {
  const folders = (relative ?? absolute).split("/");
  const name = folders.pop()!;
  const folder = relative === null ? `<${zone}>/` : await folderClass(folders, fingerprint);
  if (name.startsWith(".")) return `${folder}.*`;
  if (!name.includes(".")) return `${folder}*`;
  const extension = name.slice(name.lastIndexOf(".") + 1);
  return `${folder}*.${isIn(EXTENSIONS, extension) ? extension : await hidden(`*.${extension}`, fingerprint)}`;
}

/** The paths of a file tool's call. A command has none, whatever files it touches. */
export function fileTargets({ actionType, effects }: SecurityObject): Target[] {
  return actionType.startsWith("file_")
    ? effectsOf(effects, "read", "write", "delete").map(({ target }) => target)
    : [];
}

const MIXED_CLASSES = "<several>";
const MAX_CLASSIFIED = 64;
const MAX_FOLDERS_SEARCHED = 2000;

export async function actionClass(action: SecurityObject, fingerprint: Fingerprint): Promise<string | undefined> {
  const targets = fileTargets(action);
  if (targets.length > MAX_CLASSIFIED) return MIXED_CLASSES;
  const classes = new Set(await Promise.all(targets.map((target) => pathClass(target, fingerprint))));
  return classes.size > 1 ? MIXED_CLASSES : [...classes][0];
}

/** For showing to the user: finds what the hashes in `classes` stand for, among the names that the repo has now. */
export async function classRevealer(
  classes: readonly string[],
  root: string,
  files: Files,
  fingerprint: Fingerprint,
): Promise<(text: string) => string> {
  const unknown = new Set(classes.flatMap((text) => text.match(HASH) ?? []));
  const names = new Map<string, string>();
  const tried = new Set<string>();
  async function attempt(name: string): Promise<void> {
    if (tried.has(name)) return;
    tried.add(name);
    const hash = await hidden(name, fingerprint);
    if (unknown.delete(hash)) names.set(hash, name);
  }
  const folders = [""];
  for (let n = 0; n < Math.min(folders.length, MAX_FOLDERS_SEARCHED) && unknown.size > 0; n++) {
    await Promise.all((files.list(`${root}/${folders[n]}`) ?? []).map(({ name, kind }) => {
      if (kind !== "folder") return attempt(`*${extname(name)}`);
      if (name !== ".git" && name !== "node_modules") folders.push(`${folders[n]}${name}/`);
      return attempt(folders[n] + name);
    }));
  }
  return (text) => text.replace(/(?:\*\.|[\w./]*)(#[0-9a-f]{8})/g, (whole, hash) => names.get(hash) ?? whole);
}
