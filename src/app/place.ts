import { canonicalize } from "../core/canonical.ts";
import { DobermanError } from "../core/errors.ts";
import { dirname } from "../core/posix.ts";
import type { Files, Place, World } from "../core/world.ts";

const TEMP_FOLDERS = [
  "/tmp",
  "/var/tmp",
  "/dev/shm",
  "/var/folders",
  "/private/tmp",
  "/private/var/tmp",
  "/private/var/folders",
];

const windows = Deno.build.os === "windows";

export function withSlashes(path: string): string {
  return windows ? path.replace(/^\\\\\?\\/, "").replaceAll("\\", "/") : path;
}

export function homeDir(): string {
  const home = Deno.env.get(windows ? "USERPROFILE" : "HOME");
  if (!home) throw new DobermanError("HOME is not set, so Doberman cannot find its key. Set HOME and try again.");
  return withSlashes(home);
}

/** The per-user folder: key, factors, and each repo's last policy in force. */
export function configDir(): string {
  const base = Deno.env.get(windows ? "LOCALAPPDATA" : "XDG_CONFIG_HOME");
  return `${base ? withSlashes(base) : `${homeDir()}/.config`}/doberman`;
}

/** The nearest folder that holds `.git`; outside git, the nearest that holds `.doberman`; else `start` itself. */
function repoRoot(start: string, home: string, files: Files): string {
  const folders = [start];
  // A home that is kept in git does not make everything in it one project.
  for (let folder = start; ![folder, ".", "/", home].includes(dirname(folder));) {
    folders.push(folder = dirname(folder));
  }
  const holding = (name: string) => folders.find((folder) => files.kind(`${folder}/${name}`));
  return holding(".git") ?? holding(".doberman") ?? start;
}

export function locate(start: string, files: Files): Place {
  const caseInsensitive = Deno.build.os !== "linux";
  const nowhere = { root: "/", home: "/", tempDirs: [], windows, caseInsensitive };
  const real = (path: string) =>
    canonicalize(path, withSlashes(Deno.cwd()), { files, place: nowhere } as unknown as World).absolute;
  const home = real(homeDir());
  return {
    root: repoRoot(real(start), home, files),
    home,
    configDir: real(configDir()),
    executable: withSlashes(Deno.execPath()),
    // Not TMPDIR: a project's settings could point that at anything.
    tempDirs: windows ? [`${home}/AppData/Local/Temp`] : TEMP_FOLDERS,
    windows,
    caseInsensitive,
  };
}
