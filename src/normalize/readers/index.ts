import { lazy } from "../../core/lazy.ts";
import type { Reader } from "../command.ts";
import { readDoberman, readUnknown } from "./controls.ts";
import { readEnv, readGrep, readJq, readPrintenv } from "./environment.ts";

const files = lazy(() => import("./files.ts"));
const find = lazy(() => import("./find.ts"));
const git = lazy(() => import("./git.ts"));
const make = lazy(() => import("./make.ts"));
const network = lazy(() => import("./network.ts"));
const xargs = lazy(() => import("./xargs.ts"));
export const inline = lazy(() => import("./inline.ts"));
export const packages = lazy(() => import("./packages.ts"));
export const shells = lazy(() => import("./shell.ts"));

/** By the `reader` field of a program's entry. */
export const READERS: Readonly<Record<string, (() => Reader) | undefined>> = {
  archiver: () => files().readArchiver,
  container: () => shells().readContainer,
  copy: () => files().readCopy,
  dd: () => files().readDd,
  doberman: () => readDoberman,
  env: () => readEnv,
  fd: () => find().readFd,
  find: () => find().readFind,
  forge: () => network().readForge,
  git: () => git().readGit,
  grep: () => readGrep,
  http: () => network().readHttp,
  httpie: () => network().readHttpie,
  interpreter: () => inline().readInterpreter,
  jq: () => readJq,
  keystrokes: () => shells().readKeystrokes,
  make: () => make().readMake,
  "package-script": () => packages().readPackageScript,
  parallel: () => xargs().readParallel,
  patch: () => files().readPatch,
  printenv: () => readPrintenv,
  sed: () => files().readSed,
  shell: () => shells().readShell,
  socat: () => network().readSocat,
  source: () => shells().readSource,
  unknown: () => readUnknown,
  "windows-shell": () => shells().readWindowsShell,
  xargs: () => xargs().readXargs,
};
