/** A moment by two clocks, because the wall clock can be set back and the machine's uptime cannot. */
export interface Stamp {
  /** Epoch milliseconds. */
  at: number;
  /** Whole seconds. */
  uptime: number;
}

const DRIFT_MS = 2000;

export function stamp(): Stamp {
  return { at: Date.now(), uptime: Deno.osUptime() };
}

/** Milliseconds since then, by whichever clock says more. A moment in the future counts as long gone. */
export function age(then: Stamp): number {
  const now = stamp();
  const restarted = now.uptime < then.uptime;
  const running = (restarted ? now.uptime : now.uptime - then.uptime) * 1000;
  return now.at < then.at - DRIFT_MS ? Infinity : Math.max(0, now.at - then.at, running - DRIFT_MS);
}
