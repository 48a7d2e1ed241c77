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

/** The environment is cleared: a variable such as NODE_EXTRA_CA_CERTS would add 30 ms to the peer. */
async function timeOnce(
  { name, argv: [program, ...args], input, expect = /^$/ }: Trial,
  { repo, env }: Box,
): Promise<number> {
  const bytes = new TextEncoder().encode(input?.() ?? "");
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const start = performance.now();
  const child = new Deno.Command(program, { args, cwd: repo, env, clearEnv: true, ...streams }).spawn();
  const writer = child.stdin.getWriter();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    writer.write(bytes).then(() => writer.close()),
  ]);
  const elapsed = performance.now() - start;
  const [answer, problem] = [stdout, stderr].map((stream) => new TextDecoder().decode(stream));
  if (code !== 0 || !expect.test(answer)) throw new Error(`${name} gave ${code}: ${answer.slice(0, 500)}${problem}`);
  return elapsed;
}

/** Times whole processes. The trials take turns, so that a busy moment slows them all alike. */
export async function timeProcesses(trials: Trial[], rounds: number, box: Box): Promise<Row[]> {
  const warmUp = Math.ceil(rounds / 20);
  const times: number[][] = trials.map(() => []);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [n, trial] of trials.entries()) times[n].push(await timeOnce(trial, box));
  }
  return trials.map(({ name }, n) => rowOf(name, times[n].slice(warmUp)));
}
