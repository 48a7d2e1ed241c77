import { type Row, rowOf, support } from "./timing.ts";

const WARM_UP = 200;
const ROUNDS = 1000;

/** The round trip to the resident server over one kept-alive connection, as Claude Code makes it, log write included. */
export async function benchResident(): Promise<Row[]> {
  const [{ sandbox }, { installResident, residentHost }] = await Promise.all(["sandbox", "resident"].map(support));
  using box = sandbox();
  await installResident(box);
  using host = residentHost(box);
  await host.start();
  const calls = {
    "resident: simple command": "npm test",
    "resident: pipeline": "grep -rn total src | sort | head -20",
    "resident: file edit": ["Edit", { file_path: `${box.repo}/src/clean.ts`, old_string: "{}", new_string: "{ a }" }],
    "resident: blocked command": "git push --force origin main",
  };
  const rows = [];
  for (const [name, call] of Object.entries(calls)) {
    const times = [];
    for (let round = -WARM_UP; round < ROUNDS; round++) {
      const payload = host.payload(call);
      const start = performance.now();
      const { decision, message } = await host.post(payload);
      if (round >= 0) times.push(performance.now() - start);
      if (decision !== (name.includes("blocked") ? "deny" : "pass")) throw new Error(`${name}: ${decision} ${message}`);
    }
    rows.push(rowOf(name, times));
  }
  return rows;
}
