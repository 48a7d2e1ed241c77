const PERMISSIONS = [
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-ffi",
  "--allow-run",
  "--allow-net=127.0.0.1,localhost",
];
const old = Deno.env.get("FALLBACK_DENO") ?? "deno-1.41.0";
async function run(program: string, args: string[], env = {}): Promise<void> {
  const { success } = await new Deno.Command(program, { args, env }).spawn().status;
  if (!success) Deno.exit(1);
}
await Deno.remove("build/bundle", { recursive: true }).catch(() => {});
await run(Deno.execPath(), ["bundle", "-q", "--code-splitting", "--minify", "--outdir", "build/bundle", "main.ts"]);
await Deno.mkdir("dist", { recursive: true });
const path = Deno.realPathSync(
  (await new Deno.Command("sh", { args: ["-c", `command -v ${old}`] }).output().then((r) =>
    new TextDecoder().decode(r.stdout)
  )).trim(),
);
await run(path, [
  "compile",
  "-q",
  "--no-config",
  "--no-check",
  "--unstable-ffi",
  ...PERMISSIONS,
  "-o",
  "dist/doberman",
  "build/bundle/main.js",
], { DENORT_BIN: path });
