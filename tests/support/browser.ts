import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

/** The machine's own Chromium, kept off the network. Use with `await using`. */
export function openBrowser() {
  const executablePath = Deno.env.get("PATH").split(":").map((folder) => `${folder}/chromium`).find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, so that `chromium` is on PATH.");
  const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}
