/** Times MCP calls to a server that does nothing, directly and through the proxy. Run alone, it watches memory too. */
import { resolve } from "node:path";
import { readLines } from "../../src/proxy/wire.ts";
import { CACHE, fail, run } from "../build/run.ts";
import { type Row, rowOf } from "./timing.ts";

const SERVER = [Deno.execPath(), "run", "-A", "--no-config", resolve("tests/support/mcp-server.js")];
const WARM_UP = 1000;

type Watch = (done: number, pid: number) => void;

async function timeCalls([program, ...args]: string[], calls: number, watch?: Watch): Promise<number[]> {
  Deno.mkdirSync(CACHE, { recursive: true });
  const home = Deno.makeTempDirSync({ dir: CACHE });
  const [cwd, env] = [`${home}/repo`, { HOME: home, TOOLS: `${home}/tools.json` }];
  await run("git", ["init", "-q", cwd]);
  Deno.writeTextFileSync(env.TOOLS, JSON.stringify([{ name: "read_file", inputSchema: { type: "object" } }]));
  const child = new Deno.Command(program, { args, cwd, env, clearEnv: true, stdin: "piped", stdout: "piped" }).spawn();
  const [input, replies] = [child.stdin.getWriter(), readLines(child.stdout)];
  const times = [];
  for (let id = 1; id <= WARM_UP + calls; id++) {
    const params = { name: "read_file", arguments: { path: `src/file-${id % 500}.ts` } };
    const line = new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`);
    const start = performance.now();
    const [{ value }] = await Promise.all([replies.next(), input.write(line)]);
    times.push(performance.now() - start);
    if (!value?.text.includes('"ran"')) fail(`A call did not reach the server: ${value?.text}`);
    watch?.(id - WARM_UP, child.pid);
  }
  await input.close();
  await child.status;
  Deno.removeSync(home, { recursive: true });
  return times.slice(WARM_UP);
}

export async function benchProxy(calls = 3000, watch?: Watch): Promise<Row[]> {
  const direct = rowOf("MCP call, direct", await timeCalls(SERVER, calls));
  const proxied = rowOf(
    "MCP call, proxied",
    await timeCalls([resolve("dist/doberman"), "serve", "--", ...SERVER], calls, watch),
  );
  const added = { median_ms: proxied.median_ms - direct.median_ms, p99_ms: proxied.p99_ms - direct.p99_ms };
  return [direct, proxied, { name: "MCP call, added by the proxy", ...added }];
}

if (import.meta.main) {
  const calls = Number(Deno.args[0] ?? 100_000);
  console.table(
    await benchProxy(calls, (done, pid) => {
      if (done % (calls / 10) !== 0 || done < 0) return;
      const { stdout } = new Deno.Command("ps", { args: ["-o", "rss=", "-p", `${pid}`] }).outputSync();
      console.log(`${done} calls: ${Math.round(Number(new TextDecoder().decode(stdout)) / 1024)} MB resident`);
    }),
  );
}
