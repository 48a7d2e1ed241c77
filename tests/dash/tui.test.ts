import assert from "node:assert/strict";
import { eventually, untilListening } from "../support/dash.ts";
import { DOBERMAN, sandbox } from "../support/sandbox.ts";
import { enrolPassword, PASSWORD } from "../support/terminal.ts";

const UNATTENDED = { attended: false };

/** The TUI in a tmux of its own. Afterwards the shell says whether the terminal's modes are as they were. */
function openTui(box) {
  const tmux = (...args) =>
    new TextDecoder().decode(
      new Deno.Command("tmux", {
        args: ["-u", "-S", `${box.top}/tmux`, ...args],
        cwd: box.repo,
        env: box.env,
        clearEnv: true,
      })
        .outputSync().stdout,
    );
  const script = `was=$(stty -g); echo before; sh -c 'echo $$ > ${box.top}/pid; exec ${DOBERMAN} tui'; ` +
    `echo "exit $? $([ "$was" = "$(stty -g)" ] && echo restored)"; read line`;
  tmux("new-session", "-d", "-x", "100", "-y", "30", "sh", "-c", script);
  const screen = () => tmux("capture-pane", "-p");
  return {
    tmux,
    screen,
    press: (...keys) => tmux("send-keys", ...keys),
    sees: (pattern) => eventually(() => pattern.test(screen())).catch(() => assert.match(screen(), pattern)),
    [Symbol.dispose]: () => tmux("kill-server"),
  };
}

Deno.test("the TUI follows the log, explains, filters, and fits a new size", async () => {
  using box = sandbox({ committed: { "src/billing/tax.ts": "" } });
  using tui = openTui(box);
  await tui.sees(/No decisions yet/);
  await box.pre(["Write", { file_path: `${box.repo}/.git/config`, content: "" }]);
  await box.pre(["Read", { file_path: `${box.repo}/src/billing/tax.ts` }]);
  await tui.sees(/PASS +Read file +src\/billing\/\*\.ts\n.*BLOCK +blocked[^]*Why: PASS/);
  tui.press("Down");
  await tui.sees(/Why: BLOCK Write file[^]*protected_path_blocked/);
  tui.press("f");
  await tui.sees(/Decisions: stops · 1 of 1/);

  tui.tmux("resize-window", "-x", "140", "-y", "12");
  await tui.sees(/Decisions: stops.*Why: BLOCK/);
  tui.tmux("resize-window", "-x", "5", "-y", "2");
  await tui.sees(/quit/);
  tui.tmux("resize-window", "-x", "50", "-y", "20");
  await tui.sees(/^ Doberman shop.*\n.*Decisions: stops[^]*\n── Why: BLOCK[^]*q quit\n$/);
});

Deno.test("the TUI unlocks, approves and denies waiting hooks, and shows escapes as text", async () => {
  using box = sandbox();
  await enrolPassword(box);
  using tui = openTui(box);
  await tui.sees(/locked/);
  tui.press("u", "wrong guess", "Enter");
  await tui.sees(/password.*(wrong|not)|(wrong|not).*password/i);
  tui.press("u", PASSWORD, "Enter");
  await untilListening(box);

  const push = box.pre(`git push origin main # \x1b[2J\x1b]0;title\x07${"\necho more".repeat(30)}`, UNATTENDED);
  await tui.sees(/git push origin main # \\u\{1b\}\[2J\\u\{1b\}\]0;title\\u\{7\}/);
  tui.tmux("set-buffer", "  aydq", ";", "paste-buffer", "-p");
  tui.press("a");
  await tui.sees(/Read the whole action first/);
  tui.press("Space", "Space", "a");
  await tui.sees(/Approve request \w+\? \[y\/N\]/);
  tui.tmux("set-buffer", "y", ";", "paste-buffer", "-p");
  tui.press("n");
  await tui.sees(/a approve +d deny/);
  tui.press("a", "y");
  assert.equal((await push).decision, "pass");

  const secret = box.pre("cat .env");
  await tui.sees(/│ cat \.env/);
  tui.press("a", "oops");
  await tui.sees(/password.*•{4}/);
  tui.press("Escape");
  await tui.sees(/a approve +d deny/);
  tui.press("a", "é", "BSpace");
  tui.tmux("set-buffer", PASSWORD, ";", "paste-buffer", "-p");
  await tui.sees(/password.*•{21}/);
  tui.press("Enter");
  assert.equal((await secret).decision, "pass");

  const reset = box.pre("git reset --hard", UNATTENDED);
  await tui.sees(/│ git reset --hard/);
  tui.press("d");
  assert.equal((await reset).decision, "deny");
  await tui.sees(/AUTH +denied[^]*AUTH +approved/);
});

Deno.test("a TUI that a new password locks stops holding calls", async () => {
  using box = sandbox();
  using tui = openTui(box);
  await untilListening(box);
  await enrolPassword(box);
  await tui.sees(/locked/);
  await untilListening(box, false);
});

for (const [way, code] of Object.entries({ q: 0, "C-c": 0, SIGTERM: 143, SIGHUP: 129 })) {
  Deno.test(`the TUI restores the terminal and stops listening after ${way}`, async () => {
    using box = sandbox();
    using tui = openTui(box);
    await untilListening(box);
    if (way.startsWith("SIG")) Deno.kill(Number(box.read(`${box.top}/pid`)), way);
    else tui.press(way);
    await tui.sees(new RegExp(`^before\nexit ${code} restored`));
    assert.equal(tui.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}").trim(), "0 1 1");
    await untilListening(box, false);
  });
}

Deno.test("without a terminal the TUI names the command to use", async () => {
  using box = sandbox();
  const { code, stdout, stderr } = await box.run(["tui"]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /doberman log/);
});
