import assert from "node:assert/strict";
import { COMMANDS } from "../../src/cli/registry.ts";
import { DOBERMAN, sandbox } from "../support/sandbox.ts";

Deno.test("help lists every command, and each has a page", async () => {
  using box = sandbox();
  const { stdout } = await box.run(["--help"]);
  assert(!stdout.includes("\x1b"));
  for (const { name, summary } of COMMANDS) {
    assert(stdout.includes(summary), name);
    assert.match((await box.run([...name.split(" "), "--help"])).stdout, new RegExp(`Usage: doberman ${name} `));
  }
  assert.match((await box.run(["2fa"])).stdout, /2fa setup/);
  assert.equal((await box.run(["help", "reasons"])).stdout, (await box.run(["reasons", "-h"])).stdout);
});

Deno.test("bad input exits with 2 and names the next step", async () => {
  using box = sandbox();
  for (
    const [line, message] of Object.entries({
      "reasns": /Did you mean "reasons"/,
      "2fa stup": /Did you mean "2fa setup"/,
      "reasons --jsn": /Did you mean "--json"/,
      "reasons trifecta": /Did you mean "lethal_trifecta"/,
      "log --verdict blok": /Did you mean "BLOCK"/,
      "log --type shell": /Did you mean "shell_exec"/,
      "lgo": /Did you mean "log"/,
      "log -n": /--last needs a value/,
      "log -n many": /whole number/,
      "completions": /SHELL is missing/,
      "completions tcsh": /Choose from bash, zsh, fish/,
      "version now": /"now" was not expected/,
      "version --json=no": /takes no value/,
      "version --constructor": /no option --constructor/,
      "status -p nowhere": /not a folder/,
      "\x1b[2J": /\\u\{1b\}/,
    })
  ) {
    const { code, stdout, stderr } = await box.run(line.split(" "));
    assert.deepEqual([code, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
});

Deno.test("a choice may be typed in any letter case", async () => {
  using box = sandbox();
  await box.pre("git push origin dev");
  assert.match((await box.run(["log", "--verdict", "auth"])).stdout, /AUTH/);
  assert.match((await box.run(["reasons", "LETHAL_TRIFECTA"])).stdout, /^lethal_trifecta\n/);
});

Deno.test("version names the runtime", async () => {
  using box = sandbox();
  const { version, runtime } = JSON.parse((await box.run(["version", "--json"])).stdout);
  assert.match(runtime, /^Deno \d/);
  assert((await box.run(["--version"])).stdout.startsWith(`doberman ${version} (${runtime}`));
});

Deno.test("a closed pipe ends a command quietly", async () => {
  using box = sandbox();
  const child = box.spawn(["reasons"]);
  await Promise.all([child.stdout.cancel(), child.stdin.close()]);
  assert.equal(await new Response(child.stderr).text(), "");
  assert.equal((await child.status).code, 0);
});

Deno.test("bash completes commands, subcommands, options and values", () => {
  const complete = (...words) => {
    const script =
      `eval "$("$0" completions bash)"; COMP_WORDS=(doberman "$@"); COMP_CWORD=$#; _doberman; echo "\${COMPREPLY[*]}"`;
    const { stdout } = new Deno.Command("bash", { args: ["-c", script, DOBERMAN, ...words] }).outputSync();
    return new TextDecoder().decode(stdout).trim();
  };
  assert.equal(complete("reas"), "reasons");
  assert.equal(complete("2fa", "se"), "setup");
  assert.equal(complete("reasons", "leth"), "lethal_trifecta");
  assert.equal(complete("log", "--why", "--fo"), "--follow");
  assert.equal(complete("log", "--verdict", "B"), "BLOCK");
});

Deno.test("docs/cli.md lists every command", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/cli.md", import.meta.url));
  assert.deepEqual(COMMANDS.map(({ name }) => name.split(" ")[0]).filter((name) => !page.includes(`\`${name}\``)), []);
});
