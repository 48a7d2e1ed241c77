import { type Factor, HOW_TO_ENROL, lockedOut, strongestFactor, verifyFactor } from "./factors.ts";

/** The gate's way to a person. */
export interface Prompter {
  isPresent(): boolean;
  confirm(question: string): Promise<boolean>;
  askFactor(kind: Factor): Promise<string>;
}

/** `method` goes in the ledger: the factor that was shown, or why the attempt failed. */
export type GateResult = { method: string; refusal?: string };

const NEEDS_FACTOR = "This needs your password or TOTP code, and neither is enrolled.";
export const NEEDS_TERMINAL = "This needs a person at a terminal. Run it yourself, not through an agent or a pipe.";

export async function proveFactor(configDir: string, kind: Factor, prompter: Prompter): Promise<GateResult> {
  const locked = lockedOut(configDir, kind);
  if (locked) return { method: "locked_out", refusal: locked };
  const secret = await prompter.askFactor(kind);
  if (!secret) return { method: "declined", refusal: "Cancelled." };
  const result = await verifyFactor(configDir, kind, secret);
  return result.ok
    ? { method: kind }
    : { method: result.locked ? "locked_out" : "wrong_factor", refusal: result.message };
}

/** Confirmation, then the strongest factor. Confirmation alone never passes. */
export async function askGate(configDir: string, question: string, prompter: Prompter): Promise<GateResult> {
  const kind = strongestFactor(configDir);
  if (!kind) return { method: "no_factor", refusal: `${NEEDS_FACTOR} ${HOW_TO_ENROL}` };
  if (!prompter.isPresent()) return { method: "no_terminal", refusal: NEEDS_TERMINAL };
  if (!await prompter.confirm(question)) return { method: "declined", refusal: "Cancelled." };
  return proveFactor(configDir, kind, prompter);
}
