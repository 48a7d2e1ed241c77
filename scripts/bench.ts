/** `deno task bench [SECTION...]` times every interface of the built executable. */
import { benchCheck, benchReports } from "./bench/commands.ts";
import { benchEvents, benchHostile, benchSideBySide } from "./bench/hooks.ts";
import { benchProxy } from "./bench/proxy.ts";
import { benchResident } from "./bench/resident.ts";
import { benchSurfaces } from "./bench/surfaces.ts";
import type { Row } from "./bench/timing.ts";
import { fail } from "./build/run.ts";

const SECTIONS: Record<string, () => Promise<Row[]>> = {
  peer: benchSideBySide,
  events: benchEvents,
  resident: benchResident,
  proxy: benchProxy,
  check: benchCheck,
  reports: benchReports,
  surfaces: benchSurfaces,
  hostile: benchHostile,
};

for (const section of Deno.args.length > 0 ? Deno.args : Object.keys(SECTIONS)) {
  const rows = await (SECTIONS[section] ?? fail(`The sections are ${Object.keys(SECTIONS).join(", ")}.`))();
  console.log(`\n${section.padEnd(52)} median ms    p99 ms`);
  for (const { name, median_ms, p99_ms } of rows) {
    console.log(name.padEnd(52) + [median_ms, p99_ms].map((ms) => ms.toFixed(2).padStart(10)).join(""));
  }
}
