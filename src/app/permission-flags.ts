/** All that Doberman may ever do: compiled into the executable, and passed to `deno run` for the same program. */
export const PERMISSION_FLAGS: readonly string[] = [
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-env",
  "--allow-ffi",
  "--allow-run",
  "--allow-sys=osUptime",
  "--allow-net=127.0.0.1,localhost",
];
