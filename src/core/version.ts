import version from "../../build/version.json" with { type: "json" };

/** From `deno.json`. */
export const VERSION: string = version;
