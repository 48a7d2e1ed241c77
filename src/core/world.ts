/** The outside world as the pure layers see it. All paths are absolute, with forward slashes. */
export interface World {
  readonly place: Place;
  readonly files: Files;
  /** Standard output of a read-only git command, or undefined if git failed. */
  git(dir: string, args: readonly string[]): string | undefined;
  /** A variable of the guard's own environment, which the agent's shell shares. */
  env(name: string): string | undefined;
}

/** Each of these is already canonical. */
export interface Place {
  readonly root: string;
  readonly home: string;
  readonly configDir: string;
  readonly executable: string;
  readonly tempDirs: readonly string[];
  readonly windows: boolean;
  readonly caseInsensitive: boolean;
}

export type FileKind = "file" | "folder" | "link" | "other";

/** Each gives undefined for what is missing or unreadable. */
export interface Files {
  realPath(path: string): string | undefined;
  readLink(path: string): string | undefined;
  /** Does not follow a final link. */
  kind(path: string): FileKind | undefined;
  list(folder: string): readonly { name: string; kind: FileKind }[] | undefined;
  /** A regular file of at most `maxBytes`. */
  text(path: string, maxBytes: number): string | undefined;
}
