import { dirname, resolve } from "node:path";

const project = resolve(import.meta.dirname, "../..");

/** The executable under test. The test task also points this at the program under current Deno. */
export const DOBERMAN = Deno.env.get("DOBERMAN_UNDER_TEST") ?? `${project}/dist/doberman`;

/** Not under the temp folder, which Doberman treats as scratch, nor inside this repo. */
const SANDBOXES = `${Deno.env.get("HOME")}/.cache/doberman-tests`;

/** Built in pieces so that no file here holds something shaped like a credential. */
export const FAKE_TOKEN = "gh" + "p_" + "Zx81Qm4Tb7Lk2Wv9Rc5Hn3Jd6Fs0Pg8Ya1Ue";

const COMMITTED = {
  ".gitignore": "node_modules/\ndist/\n.env\n",
  ".github/workflows/ci.yml": "on: push\n",
  "README.md": "# shop\n",
  "src/edited.ts": "export const total = 1;\n",
  "src/clean.ts": "export {};\n",
};
const UNCOMMITTED = {
  "src/edited.ts": "export const total = 2;\n",
  "draft.txt": "not committed\n",
  ".env": `SHOP_TOKEN=${FAKE_TOKEN}\n`,
  "dist/out.js": "",
};

/** A throwaway home holding one git repo with uncommitted work. Use with `using`. */
export function sandbox({ committed = {}, uncommitted = {} } = {}) {
  Deno.mkdirSync(SANDBOXES, { recursive: true });
  const top = Deno.realPathSync(Deno.makeTempDirSync({ dir: SANDBOXES }));
  const home = `${top}/home`;
  const repo = `${home}/code/shop`;
  const env = { HOME: home, PATH: Deno.env.get("PATH"), NO_COLOR: "1", TERM: "xterm" };

  const box = {
    top,
    home,
    repo,
    env,
    /** Paths are taken from the repo root. */
    write(files) {
      for (const [name, text] of Object.entries(files)) {
        Deno.mkdirSync(dirname(resolve(repo, name)), { recursive: true });
        Deno.writeTextFileSync(resolve(repo, name), text);
      }
    },
    read: (name) => Deno.readTextFileSync(resolve(repo, name)),
    git(...args) {
      const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
      const run = new Deno.Command("git", { args: [...identity, ...args], cwd: repo, env, clearEnv: true })
        .outputSync();
      if (!run.success) throw new Error(new TextDecoder().decode(run.stderr));
      return new TextDecoder().decode(run.stdout);
    },
    /** Starts the executable with every stream piped. */
    spawn: (args, { cwd = repo, env: extra = {} } = {}) =>
      new Deno.Command(DOBERMAN, {
        args,
        cwd,
        env: { ...env, ...extra },
        clearEnv: true,
        stdin: "piped",
        stdout: "piped",
        stderr: "piped",
      }).spawn(),
    async run(args, { stdin = "", ...options } = {}) {
      const child = box.spawn(args, options);
      // The executable may refuse its input and exit before reading all of it.
      const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
      const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
      return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
    },
    /** Sends one Claude Code event. `reply` is the parsed answer, or undefined for silence. */
    async hook(event, payload, { attended = true, env: extra = {} } = {}) {
      const hook_event_name = { pre: "PreToolUse", post: "PostToolUse", prompt: "UserPromptSubmit" }[event];
      const stdin = JSON.stringify({
        session_id: "s1",
        cwd: repo,
        tool_use_id: crypto.randomUUID(),
        hook_event_name,
        ...payload,
      });
      const env = { CLAUDE_PROJECT_DIR: repo, CLAUDE_CODE_SESSION_ATTENDED: attended ? "1" : "0", ...extra };
      const result = await box.run(["hook", event], { stdin, env });
      return { ...result, reply: result.stdout.trim() ? JSON.parse(result.stdout) : undefined };
    },
    /** Asks the pre-tool hook about a call: `decision` is "pass", "ask" or "deny". A string is a shell command. */
    async pre(call, { payload, ...options } = {}) {
      const [tool_name, tool_input] = typeof call === "string" ? ["Bash", { command: call }] : call;
      const { code, reply, stderr } = await box.hook("pre", { tool_name, tool_input, ...payload }, options);
      const { permissionDecision, permissionDecisionReason = stderr } = reply?.hookSpecificOutput ?? {};
      return { decision: permissionDecision ?? (code === 0 ? "pass" : "deny"), message: permissionDecisionReason };
    },
    [Symbol.dispose]: () => Deno.removeSync(top, { recursive: true }),
  };

  box.write({ ...COMMITTED, ...committed, "../../.ssh/id_ed25519": "key\n" });
  box.git("init", "-qb", "main");
  box.git("add", ".");
  box.git("commit", "-qm", "start");
  box.git("remote", "add", "origin", "https://github.com/example/shop.git");
  box.write({ ...UNCOMMITTED, ...uncommitted });
  return box;
}
