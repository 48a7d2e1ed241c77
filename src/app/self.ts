import { fileURLToPath } from "node:url";
import { PERMISSION_FLAGS } from "./permission-flags.ts";

/** How to start this Doberman again: the executable, or Deno with our permissions and the program. */
export function selfCommand(): string[] {
  const runtime = Deno.execPath();
  if (!/(^|[\\/])deno(\.exe)?$/.test(runtime)) return [runtime];
  return [runtime, "run", "--no-config", ...PERMISSION_FLAGS, fileURLToPath(Deno.mainModule)];
}
