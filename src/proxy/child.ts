import { DobermanError, messageOf } from "../core/errors.ts";
import { fileInfo } from "../store/files.ts";

export interface Child {
  output: ReadableStream<Uint8Array>;
  exited: Promise<Deno.CommandStatus>;
  send(text: string): void;
  /** Closes the server's input, lets it leave until `patience` settles, then ends it and whatever it started. */
  stop(patience: Promise<unknown>): Promise<Deno.CommandStatus & { byItself: boolean }>;
}

/** Its input closes when the proxy ends, even by `kill -9`. It then gives the target a second to obey. */
const WATCHDOG = `read _; for signal in TERM 0 0 0 0 0 0 0 0 0 KILL; do kill -s $signal -- $1 || exit; sleep 0.1; done`;

function spawn([program, ...args]: string[], options: Deno.CommandOptions): Deno.ChildProcess {
  try {
    return new Deno.Command(program, { args, stdin: "piped", ...options }).spawn();
  } catch (error) {
    throw new DobermanError(`Cannot start the MCP server. Check its command. ${messageOf(error)}`);
  }
}

/** Returns the function that ends the process. */
function watch(pid: number, ownGroup: string[]): () => Promise<unknown> {
  const quiet = { stdout: "null", stderr: "null" } as const;
  if (Deno.build.os === "windows") return () => spawn(["taskkill", "/T", "/F", "/PID", `${pid}`], quiet).status;
  const target = ownGroup.length ? -pid : pid;
  const watchdog = spawn([...ownGroup, "/bin/sh", "-c", WATCHDOG, "doberman-watchdog", `${target}`], {
    ...quiet,
    env: { PATH: "/usr/bin:/bin" },
  });
  return () => watchdog.stdin.close().then(() => watchdog.status);
}

export function startChild(command: string[], cwd: string): Child {
  // In a process group of its own, the server's children can be ended with it.
  const ownGroup = ["/usr/bin/setsid"].filter(fileInfo);
  const child = spawn([...ownGroup, ...command], { cwd, stdout: "piped", stderr: "inherit" });
  const end = watch(child.pid, ownGroup);
  const input = child.stdin.getWriter();
  const encoder = new TextEncoder();
  // A write fails only when the server is gone, which `exited` reports.
  const ignore = () => {};
  return {
    output: child.stdout,
    exited: child.status,
    send: (text) => void input.write(encoder.encode(`${text}\n`)).catch(ignore),
    async stop(patience) {
      input.close().catch(ignore);
      const byItself = await Promise.race([child.status.then(() => true), patience.then(() => false)]);
      await end();
      return { ...await child.status, byItself };
    },
  };
}
