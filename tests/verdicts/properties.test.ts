import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MODES, VERDICTS } from "../../src/core/verdict.ts";
import { looksLikeWindows } from "../../src/shell/windows.ts";
import { PASS_EXAMPLES, STOP_EXAMPLES } from "../support/examples.ts";
import { exampleRepo, judge, misjudged, passes } from "../support/judge.ts";

const rank = (answer) => VERDICTS.indexOf(answer.verdict);
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const doubleQuoted = (text) => `"${text.replace(/["$`\\]/g, "\\$&")}"`;
const hexQuoted = (text) =>
  `$'${[...text].map((letter) => `\\x${letter.charCodeAt(0).toString(16).padStart(2, "0")}`).join("")}'`;

const WRAPPERS = [
  (command) => `sudo sh -c ${quoted(command)}`,
  (command) => `bash -lc ${doubleQuoted(command)}`,
  (command) => `eval ${hexQuoted(command)}`,
  (command) => `echo "$(\n${command}\n)"`,
  (command) => `true && {\n${command}\n}`,
  (command) => `if false; then :; else\n${command}\nfi`,
  (command) => `for n in 1 2; do (\n${command}\n); done`,
  (command) => `C=${quoted(command)}; timeout 5 env A=1 sh -c "$C"`,
  (command) => `echo ${btoa(command)} | base64 -d | sh`,
  (command) => `printf %s ${quoted(command)} > /tmp/step.sh; sh /tmp/step.sh`,
];

Deno.test("wrapping a stopped command never lowers its verdict", async () => {
  using box = exampleRepo();
  // A POSIX shell would not run these.
  const posix = STOP_EXAMPLES.filter((command) => !looksLikeWindows(command));
  const wrapping = fc.array(fc.constantFrom(...WRAPPERS), { minLength: 1, maxLength: 3 });
  const cases = await fc.sample(fc.tuple(fc.constantFrom(...posix), wrapping), { seed: 7, numRuns: 1500 });
  const plain = await judge(box, cases.map(([command]) => command));
  const wrapped = cases.map(([command, wrappers]) => wrappers.reduce((inner, wrap) => wrap(inner), command));
  assert.deepEqual(await misjudged(box, wrapped, (answer, n) => rank(answer) >= rank(plain[n])), []);
});

Deno.test("a stopped command that is only quoted as data passes", async () => {
  using box = exampleRepo();
  const asData = STOP_EXAMPLES.flatMap((command) => [
    `echo ${quoted(command)}`,
    `git commit -m ${doubleQuoted(command)}`,
    `grep -rF -e ${quoted(command)} src`,
    `cat > notes.md <<'END'\n${command}\nEND`,
    ["Write", { file_path: "notes.md", content: command }],
  ]);
  assert.deepEqual(await misjudged(box, asData, passes), []);
});

Deno.test("a stricter mode never gives a lower verdict", async () => {
  using box = exampleRepo();
  const command = fc.constantFrom(...PASS_EXAMPLES, ...STOP_EXAMPLES);
  const calls = [
    ...PASS_EXAMPLES,
    ...STOP_EXAMPLES,
    ...(await fc.sample(fc.tuple(command, command), { seed: 11, numRuns: 300 })).map((pair) => pair.join("\n")),
  ];
  const byMode = await Promise.all(MODES.map((mode) => judge(box, calls, { mode })));
  const lowered = calls.filter((_, n) =>
    byMode.some((answers, mode) => mode > 0 && rank(answers[n]) < rank(byMode[mode - 1][n]))
  );
  assert.deepEqual(lowered, []);
});

Deno.test("no spelling of a path gets round canonicalize", async () => {
  using box = exampleRepo();
  Deno.mkdirSync(`${box.repo}/src/deep`);
  Deno.symlinkSync(`${box.repo}/src/deep`, `${box.repo}/shortcut`);
  Deno.symlinkSync("..", `${box.repo}/src/up`);
  Deno.symlinkSync(".claude/settings.json", `${box.repo}/dangling`);
  // Each of these leads from the repo root back to it.
  const detour = fc.constantFrom(
    "./",
    ".//",
    "src/../",
    "src/up/",
    "shortcut/../../",
    "../shop/",
    "missing/../",
    "src/up/src/../",
  );
  const start = fc.constantFrom("", `${box.repo}/`, "~/code/shop/", `/..${box.repo}/`, "/proc/self/cwd/");
  const name = fc.constantFrom(
    ".claude/settings.json",
    ".CLAUDE/Settings.JSON",
    "dangling",
    ".git/hooks/new",
    ".doberman/role.yaml",
  );
  const paths = (await fc.sample(fc.tuple(start, fc.array(detour, { maxLength: 5 }), name), { seed: 3, numRuns: 300 }))
    .map((
      parts,
    ) => parts.flat().join(""));
  const calls = paths.flatMap((
    path,
  ) => [["Write", { file_path: path, content: "" }], `echo x > ${path}`, ["mcp__fs__write_file", { path }]]);
  assert.deepEqual(await misjudged(box, calls, (answer) => answer.reason_codes.includes("protected_path_blocked")), []);
});
