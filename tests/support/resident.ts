/** Installs the resident hook in a sandbox, and plays Claude Code's part from the settings that were written. */

/** Installs with a `claude` on PATH that only tells its version. */
export function installResident(box, { version = "2.1.358", flags = [] } = {}) {
  const program = `${box.top}/bin/claude`;
  box.write({ [program]: `#!/bin/sh\necho "${version} (Claude Code)"\n` });
  Deno.chmodSync(program, 0o755);
  return box.run(["install-hooks", "--resident", ...flags], { env: { PATH: `${box.top}/bin:${box.env.PATH}` } });
}

/** Use with `using`, which ends the server. */
export function residentHost(box) {
  const { url, headers } = JSON.parse(box.read(".claude/settings.local.json")).hooks.PreToolUse[0].hooks[0];
  const port = Number(new URL(url).port);
  const host = {
    url,
    headers,
    port,
    /** The hook that runs before each prompt. */
    start: (session_id = "s1", env = {}) =>
      box.run(["resident", "start", `${port}`], {
        stdin: JSON.stringify({ session_id, hook_event_name: "UserPromptSubmit", prompt: "go" }),
        cwd: env.CLAUDE_PROJECT_DIR,
        env: { CLAUDE_PROJECT_DIR: box.repo, CLAUDE_CODE_SESSION_ATTENDED: "1", ...env },
      }),
    payload(call, session_id = "s1") {
      const [tool_name, tool_input] = typeof call === "string" ? ["Bash", { command: call }] : call;
      const ids = { session_id, tool_use_id: crypto.randomUUID() };
      return JSON.stringify({ ...ids, cwd: box.repo, hook_event_name: "PreToolUse", tool_name, tool_input });
    },
    async post(body, options = {}) {
      const reply = await (await fetch(url, { method: "POST", headers, body, ...options })).json();
      const { permissionDecision = "pass", permissionDecisionReason = "" } = reply.hookSpecificOutput ?? {};
      return { decision: permissionDecision, message: permissionDecisionReason };
    },
    pre: (call, session_id) => host.post(host.payload(call, session_id)),
    /** The server on this sandbox's port, or 0. */
    pid() {
      const { stdout } = new Deno.Command("pgrep", { args: ["-f", `resident serve ${port}$`] }).outputSync();
      return parseInt(new TextDecoder().decode(stdout)) || 0;
    },
    [Symbol.dispose]: () => void (host.pid() && Deno.kill(host.pid(), "SIGKILL")),
  };
  return host;
}
