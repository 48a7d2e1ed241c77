import { Secret, TOTP } from "otpauth";

/** `stored` is the text to keep: format and base32 secret. */
export function newTotp(): { stored: string; uri: string } {
  const totp = new TOTP({ issuer: "Doberman", label: "local", secret: new Secret({ size: 20 }) });
  return { stored: `1:${totp.secret.base32}`, uri: totp.toString() };
}

/** The 30-second step that a code belongs to, if it is the present one or next to it. */
export function stepOf(stored: string, code: string): number | undefined {
  const totp = new TOTP({ secret: stored.split(":")[1] });
  const timestamp = Date.now();
  const token = code.replace(/\s/g, "");
  const drift = /^\d{6}$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  return drift === null ? undefined : totp.counter({ timestamp }) + drift;
}
