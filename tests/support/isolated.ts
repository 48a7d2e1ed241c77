import { resolve } from "node:path";

/**
 * A command in a sandbox's repo, as a user who is not root, with loopback as its only network and nothing but the
 * sandbox writable. Whatever it starts ends with it. Needs bubblewrap.
 */
export function isolated(box, command, env = {}) {
  const visible = [resolve(import.meta.dirname, "../.."), Deno.env.get("HOME"), Deno.execPath()];
  const args = [
    ...["--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000", "--die-with-parent", "--new-session"],
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"],
    ...visible.flatMap((path) => ["--ro-bind", path, path]),
    ...["--bind", box.top, box.top, "--chdir", box.repo],
  ];
  return new Deno.Command("bwrap", {
    args: [...args, ...command],
    env: { ...box.env, ...env },
    clearEnv: true,
    stdin: "null",
  });
}
