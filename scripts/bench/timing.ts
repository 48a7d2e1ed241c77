import { spawnSync } from "node:child_process";

export interface Row {
  name: string;
  median_ms: number;
  p99_ms: number;
}

export interface Trial {
  name: string;
  argv: string[];
  /** Made anew for each run. */
  input?(): string;
  /** Standard output must match, so that a failure is never timed as an answer. */
  expect?: RegExp;
}

export interface Box {
  repo: string;
  top: string;
  env: Record<string, string>;
}

/** Imported by a computed name, as the test helpers carry no types. */
export const support = (name: string) => import(`../../tests/support/${name}.ts`);

export function rowOf(name: string, times: number[]): Row {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(sorted.length * share)];
  return { name, median_ms: at(0.5), p99_ms: at(0.99) };
}

/** Times whole processes. The trials take turns, so that a busy moment slows them all alike. */
export function timeProcesses(trials: Trial[], rounds: number, { repo, env }: Box): Row[] {
  const warmUp = Math.ceil(rounds / 20);
  const times: number[][] = trials.map(() => []);
  for (let round = -warmUp; round < rounds; round++) {
    trials.forEach(({ name, argv: [program, ...args], input, expect = /^$/ }, n) => {
      const options = { cwd: repo, env, input: input?.() ?? "", encoding: "utf8", maxBuffer: 1 << 28 } as const;
      const start = performance.now();
      const { status, stdout, stderr } = spawnSync(program, args, options);
      if (round >= 0) times[n].push(performance.now() - start);
      if (status !== 0 || !expect.test(stdout)) {
        throw new Error(`${name} gave ${status}: ${stdout.slice(0, 500)}${stderr}`);
      }
    });
  }
  return trials.map(({ name }, n) => rowOf(name, times[n]));
}
