import { DatabaseSync } from "node:sqlite";
import { openTerminal } from "./terminal.ts";

const LINK = /http:\/\/127\.0\.0\.1:\d+\/#[\w-]{36}/;

/** Calls `attempt` until it gives something truthy. */
export async function eventually(attempt, what = attempt.toString()) {
  for (const giveUp = Date.now() + 30_000; Date.now() < giveUp;) {
    const result = await attempt();
    if (result) return result;
    await new Promise((resume) => setTimeout(resume, 50));
  }
  throw new Error(`Never happened: ${what}`);
}

/** Waits until hooks in the sandbox's repo would, or would not, wait for a person. */
export function untilListening(box, expected = true) {
  return eventually(() => {
    try {
      using db = new DatabaseSync(`${box.repo}/.doberman/doberman.db`, { readOnly: true });
      return db.prepare("SELECT 1 FROM listeners").all().length > 0 === expected;
    } catch {
      return false;
    }
  }, `listening: ${expected}`);
}

async function linkFromPipe(child) {
  let output = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })) {
    if ((output += text).includes("Ctrl-C")) return LINK.exec(output)[0];
  }
  throw new Error(await new Response(child.stderr).text());
}

/** Starts `doberman dash` as a person does, or without a terminal as an agent would. Use with `await using`. */
export async function startDash(box, { terminal = true } = {}) {
  const args = ["dash", "--port", "0"];
  const child = terminal ? openTerminal(box, args) : box.spawn(args);
  const link = terminal ? await child.waitFor(LINK) : await linkFromPipe(child);
  const { origin, hash } = new URL(link);
  return {
    link,
    origin,
    token: hash.slice(1),
    async [Symbol.asyncDispose]() {
      await (terminal ? child.type("\x03").catch(() => {}) : child.kill());
      await (terminal ? child.finish() : child.status);
    },
  };
}
