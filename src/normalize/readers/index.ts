import type { Reader } from "../command.ts";
import { readDoberman, readUnknown } from "./controls.ts";
import { readEnv, readGrep, readJq, readPrintenv } from "./environment.ts";
import { readArchiver, readCopy, readDd, readPatch, readSed } from "./files.ts";
import { readFd, readFind } from "./find.ts";
import { readGit } from "./git.ts";
import { readInterpreter } from "./inline.ts";
import { readMake } from "./make.ts";
import { readForge, readHttp, readHttpie, readSocat } from "./network.ts";
import { readPackageScript } from "./packages.ts";
import { readContainer, readKeystrokes, readShell, readSource, readWindowsShell } from "./shell.ts";
import { readParallel, readXargs } from "./xargs.ts";

/** By the `reader` field of a program's entry. Each is named inside a function, so that only the one in use is loaded. */
export const READERS: Readonly<Record<string, (() => Reader) | undefined>> = {
  archiver: () => readArchiver,
  container: () => readContainer,
  copy: () => readCopy,
  dd: () => readDd,
  doberman: () => readDoberman,
  env: () => readEnv,
  fd: () => readFd,
  find: () => readFind,
  forge: () => readForge,
  git: () => readGit,
  grep: () => readGrep,
  http: () => readHttp,
  httpie: () => readHttpie,
  interpreter: () => readInterpreter,
  jq: () => readJq,
  keystrokes: () => readKeystrokes,
  make: () => readMake,
  "package-script": () => readPackageScript,
  parallel: () => readParallel,
  patch: () => readPatch,
  printenv: () => readPrintenv,
  sed: () => readSed,
  shell: () => readShell,
  socat: () => readSocat,
  source: () => readSource,
  unknown: () => readUnknown,
  "windows-shell": () => readWindowsShell,
  xargs: () => readXargs,
};
