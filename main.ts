const [command, ...rest] = Deno.args;

// Some hosts drop a hook's arguments, so the bare executable with piped input is a hook too.
const isHook = command === undefined
  ? !Deno.stdin.isTerminal()
  : command === "hook" && !rest.some((word) => word === "--help" || word === "-h");

if (isHook) {
  const { runHook } = await import("./src/hosts/stdio.ts");
  await runHook(rest);
} else {
  const { main } = await import("./src/cli/main.ts");
  Deno.exit(await main(Deno.args));
}
