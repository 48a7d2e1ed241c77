import { Approver, openRequests } from "../../src/app/approver.ts";
import { guardCall, noteCallRan } from "../../src/app/guard.ts";
import { openWorld } from "../../src/app/world.ts";
import { GRANT_KINDS, listGrants } from "../../src/auth/grants.ts";
import { guardrailResult } from "../../src/core/result.ts";
import { readDecisions } from "../../src/store/log.ts";
import { openStore } from "../../src/store/store.ts";
import { sandbox } from "./sandbox.ts";
import { PASSWORD } from "./terminal.ts";

/** An objection as an entrance would bring it, so that a test can pick any code and risk. */
export const objection = (reason = "egress_requires_auth", risk = "medium", verdict = "AUTH") =>
  guardrailResult({ rule: `test.${reason}`, verdict, risk, reason, explanation: "A test objects.", safer: "Do less." });

export const requestId = ({ message }) => /doberman approve (\w+)/.exec(message)?.[1];

/** Moves `Date.now` until disposed of. `uptime` moves the machine's other clock, in seconds. */
export function shiftClock(ms, uptime = 0) {
  const [now, osUptime] = [Date.now, Deno.osUptime];
  Date.now = () => now() + ms;
  Deno.osUptime = () => osUptime() + uptime;
  return { [Symbol.dispose]: () => void ([Date.now, Deno.osUptime] = [now, osUptime]) };
}

/** A sandbox whose state this process can also reach, through the functions that every entrance calls. */
export function guarded(files) {
  const box = sandbox(files);
  const configDir = `${box.home}/.config/doberman`;
  const workspace = openStore({ ...openWorld(box.repo).place, home: box.home, configDir });
  const request = (command, more) => ({
    call: { tool: "Bash", input: { command }, cwd: box.repo },
    entrance: "test",
    sessionId: "s1",
    callId: crypto.randomUUID(),
    hostCanAsk: false,
    deadline: Date.now() + 20_000,
    results: [objection()],
    ...more,
  });
  const call = (command, more) => guardCall(workspace, request(command, more));
  return Object.assign(box, {
    workspace,
    configDir,
    database: `${box.repo}/.doberman/doberman.db`,
    call,
    log: () => readDecisions(workspace.existingDb, { limit: 10_000 }),
    grants: async () => (await Promise.all(GRANT_KINDS.map((kind) => listGrants(workspace, kind)))).flat(),
    requests: () => openRequests(workspace),
    answer: (id, yes = true, secret = PASSWORD) => new Approver(workspace, "test").answer(id, yes, secret),
    /** The host asks, the person says yes, and the call runs. */
    async sayYes(command, more) {
      const asked = request(command, { hostCanAsk: true, ...more });
      const outcome = await guardCall(workspace, asked);
      return { ...outcome, ...await noteCallRan(workspace, asked) };
    },
    /** Returns a function that puts the repo's `.doberman` folder back as it is now. */
    snapshot() {
      const copy = (from, to) => new Deno.Command("cp", { args: ["-Rp", from, to] }).outputSync();
      copy(workspace.stateDir, `${box.top}/snapshot`);
      return () => {
        Deno.renameSync(workspace.stateDir, `${box.top}/replaced`);
        copy(`${box.top}/snapshot`, workspace.stateDir);
      };
    },
    /** Every byte that Doberman has stored, as text. */
    storedBytes: () => [`${box.repo}/.doberman`, configDir].map(bytesUnder).join(""),
  });
}

function bytesUnder(folder) {
  return [...Deno.readDirSync(folder)].map(({ name, isDirectory }) =>
    name + (isDirectory ? bytesUnder(`${folder}/${name}`) : readOutside(`${folder}/${name}`))
  ).join("");
}

/** Closing a file here would drop this process's SQLite locks on it. */
function readOutside(path) {
  return new TextDecoder("latin1").decode(new Deno.Command("cat", { args: [path] }).outputSync().stdout);
}

/** The SQLite library stays loaded for the life of the process. */
export const test = (name, fn) => Deno.test({ name, fn, sanitizeResources: false, sanitizeOps: false });
