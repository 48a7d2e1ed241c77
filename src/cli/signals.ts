/** Turns the signals that would kill the process into an exit, so that "unload" listeners run. */
export function exitOnSignals(): void {
  const signals = Deno.build.os === "windows" ? { SIGINT: 2 } : { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGTERM: 15 };
  for (const [name, number] of Object.entries(signals)) {
    Deno.addSignalListener(name as Deno.Signal, () => Deno.exit(128 + number));
  }
}
