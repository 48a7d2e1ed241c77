import { DobermanError } from "../core/errors.ts";
import { plural } from "../core/text.ts";
import { fileInfo } from "../store/files.ts";
import { withLock } from "../store/lock.ts";
import { readText, removeFile, replaceText } from "../store/text-file.ts";
import { stepOf } from "./totp.ts";

export type Factor = "totp" | "password";
export type Verification = { ok: true } | { ok: false; locked: boolean; message: string };

/** Strongest first. */
const FILES: Record<Factor, string> = { totp: "totp.secret", password: "password.hash" };
const STORED: Record<Factor, RegExp> = { totp: /^1:[A-Z2-7]{32}$/, password: /^1:[\da-f]{32}:[\da-f]{64}$/ };
const MAX_FAILURES = 5;
const LOCKOUT_MS = 15 * 60_000;

export const HOW_TO_ENROL = "Run `doberman password set` or `doberman 2fa setup` in a terminal first.";

const pathOf = (configDir: string, kind: Factor) => `${configDir}/${FILES[kind]}`;

export function enrolledFactors(configDir: string): Factor[] {
  return (Object.keys(FILES) as Factor[]).filter((kind) => fileInfo(pathOf(configDir, kind)));
}

export function strongestFactor(configDir: string): Factor | null {
  return enrolledFactors(configDir)[0] ?? null;
}

/** A counter that cannot be read counts as a lockout from when it was last written. */
function lockout(path: string): { failures: number; minutesLeft: number } {
  const text = readText(path) ?? "0";
  const failures = /^\d$/.test(text) ? Number(text) : MAX_FAILURES;
  if (failures < MAX_FAILURES) return { failures, minutesLeft: 0 };
  const left = fileInfo(path)!.mtime!.getTime() + LOCKOUT_MS - Date.now();
  return { failures: 0, minutesLeft: Math.max(0, Math.ceil(left / 60_000)) };
}

/** Why the factor cannot be tried just now, if it cannot. */
export function lockedOut(configDir: string, kind: Factor): string | undefined {
  const { minutesLeft } = lockout(`${pathOf(configDir, kind)}.lockout`);
  if (minutesLeft === 0) return undefined;
  const sooner = kind === "totp" ? ", or run `doberman 2fa reset-lockout`" : "";
  return `Locked after ${MAX_FAILURES} wrong tries. Wait ${plural(minutesLeft, "minute")}${sooner}.`;
}

async function objection(path: string, kind: Factor, secret: string): Promise<string | undefined> {
  const stored = readText(path)?.trim() ?? "";
  if (!STORED[kind].test(stored)) return `${path} is damaged, or from a newer Doberman. Remove it and enrol again.`;
  if (kind === "password") {
    return await (await import("./password.ts")).isPassword(stored, secret) ? undefined : "That password is wrong.";
  }
  const step = stepOf(stored, secret);
  if (step === undefined) return "That code is wrong.";
  const used = readText(`${path}.used-step`) ?? "0";
  if (!/^\d+$/.test(used)) return `${path}.used-step is damaged. Remove it.`;
  if (step <= Number(used)) return "That code was already used. Wait for the next one.";
  replaceText(`${path}.used-step`, `${step}`);
}

/** Needs the write and ffi permissions. */
export function verifyFactor(configDir: string, kind: Factor, secret: string): Promise<Verification> {
  const path = pathOf(configDir, kind);
  return withLock(`${configDir}/factors.lock`, async () => {
    const locked = lockedOut(configDir, kind);
    if (locked) return { ok: false, locked: true, message: locked };
    // Counted first, so that killing the process does not buy a free guess.
    replaceText(`${path}.lockout`, `${lockout(`${path}.lockout`).failures + 1}`);
    const message = await objection(path, kind, secret);
    if (message) return { ok: false, locked: false, message };
    resetLockout(configDir, kind);
    return { ok: true };
  });
}

export function resetLockout(configDir: string, kind: Factor): void {
  removeFile(`${pathOf(configDir, kind)}.lockout`);
}

/** The caller has checked the existing factor, one of `known`; a factor enrolled since then was not checked. */
export function saveFactor(configDir: string, kind: Factor, stored: string, known: Factor[], usedStep?: number): void {
  if (`${enrolledFactors(configDir)}` !== `${known}`) {
    throw new DobermanError("Your factors changed meanwhile. Try again.");
  }
  if (usedStep) replaceText(`${pathOf(configDir, kind)}.used-step`, `${usedStep}`);
  replaceText(pathOf(configDir, kind), stored);
  resetLockout(configDir, kind);
}

export function removeTotp(configDir: string): void {
  for (const suffix of ["", ".used-step", ".lockout"]) removeFile(pathOf(configDir, "totp") + suffix);
}
