import { runHook } from "./src/hosts/stdio.ts";

const [command, ...rest] = Deno.args;

// Some hosts drop a hook's arguments, so the bare executable with piped input is a hook too.
const isHook = command === undefined
  ? !Deno.stdin.isTerminal()
  : command === "hook" && !rest.some((word) => word === "--help" || word === "-h");

// The build takes the last statement for the start of the program, and allows no top-level await.
if (isHook) runHook(rest);
else import("./src/cli/main.ts").then(({ main }) => main(Deno.args)).then(Deno.exit);
