import { renderUnicodeCompact } from "uqr";
import { configDir } from "../../app/place.ts";
import { enrolledFactors, type Factor, removeTotp, resetLockout, saveFactor } from "../../auth/factors.ts";
import { NEEDS_TERMINAL, proveFactor } from "../../auth/gate.ts";
import { hashPassword, MIN_PASSWORD_LENGTH } from "../../auth/password.ts";
import { newTotp, stepOf } from "../../auth/totp.ts";
import { DobermanError, UsageError } from "../../core/errors.ts";
import type { Handler } from "../command.ts";
import { print, printJson, report, table } from "../output.ts";
import { askSecret, isTerminal, terminalPrompter } from "../prompts.ts";

const ENROL: Record<Factor, string> = { password: "doberman password set", totp: "doberman 2fa setup" };

async function prove(kind: Factor): Promise<void> {
  if (!enrolledFactors(configDir()).includes(kind)) {
    throw new DobermanError(`This needs a factor that is not enrolled. \`${ENROL[kind]}\` adds it.`);
  }
  const { refusal } = await proveFactor(configDir(), kind, terminalPrompter);
  if (refusal) throw new DobermanError(`${refusal} Nothing changed.`);
}

/** Replacing a factor needs its present value, adding one needs the other, and the first needs only a terminal. */
async function mayEnrol(kind: Factor, replace: boolean): Promise<Factor[]> {
  if (!isTerminal()) throw new DobermanError(NEEDS_TERMINAL);
  const known = enrolledFactors(configDir());
  const exists = known.includes(kind);
  if (exists && !replace) throw new DobermanError(`One is already enrolled. \`${ENROL[kind]} --force\` replaces it.`);
  if (known.length > 0) await prove(exists ? kind : known[0]);
  return known;
}

export async function enrolPassword(replace = false): Promise<void> {
  const known = await mayEnrol("password", replace);
  const password = await askSecret(`New password (${MIN_PASSWORD_LENGTH} or more characters): `);
  if ([...password].length < MIN_PASSWORD_LENGTH) {
    throw new UsageError(`Use at least ${MIN_PASSWORD_LENGTH} characters. Nothing changed.`);
  }
  if (password !== await askSecret("Repeat the password: ")) throw new UsageError("The two differ. Nothing changed.");
  saveFactor(configDir(), "password", await hashPassword(password), known);
  print("Saved.");
}

export async function enrolTotp(replace = false): Promise<void> {
  const known = await mayEnrol("totp", replace);
  const { stored, uri } = newTotp();
  const picture = renderUnicodeCompact(uri, { border: 2 });
  // A scanner needs dark on light, whatever the terminal's own colours are.
  print(Deno.noColor ? picture : picture.replace(/.+/g, "\x1b[97;40m$&\x1b[0m"));
  print(`Scan this with an authenticator app, or give the app this address:\n${uri}\n`);
  const step = stepOf(stored, await askSecret("The code that the app now shows: "));
  if (step === undefined) {
    throw new DobermanError("That does not match, so nothing changed. Check both clocks and retry.");
  }
  saveFactor(configDir(), "totp", stored, known, step);
  print("Saved. From now on Doberman asks for the authenticator.");
}

export const passwordSet: Handler = ({ options }) => enrolPassword(Boolean(options.force));

export const totpSetup: Handler = ({ options }) => enrolTotp(Boolean(options.force));

export const totpRemove: Handler = async () => {
  await prove("totp");
  removeTotp(configDir());
  print("The authenticator is removed.");
  if (enrolledFactors(configDir()).length === 0) {
    report("warning", `No factor is left, so nothing can be loosened until you run \`${ENROL.password}\`.`);
  }
};

export const totpResetLockout: Handler = async () => {
  await prove("password");
  resetLockout(configDir(), "totp");
  print("The authenticator may be tried again.");
};

export const methods: Handler = ({ options }) => {
  const known = enrolledFactors(configDir());
  if (options.json) {
    return printJson({ totp: known.includes("totp"), password: known.includes("password"), in_use: known[0] ?? null });
  }
  const state = (kind: Factor) =>
    kind === known[0] ? "enrolled, in use" : known.includes(kind) ? "enrolled" : `not enrolled (${ENROL[kind]})`;
  print(table([["totp", state("totp")], ["password", state("password")]]));
};
