import assert from "node:assert/strict";
import * as fc from "fast-check";
import { PASS_EXAMPLES, STOP_EXAMPLES } from "../support/examples.ts";
import { exampleRepo, judge, misjudged } from "../support/judge.ts";
import { HOSTILE_COMMANDS } from "../support/hostile.ts";
import { DOBERMAN } from "../support/sandbox.ts";

const FUZZ_RUNS = Number(Deno.env.get("FUZZ_RUNS") ?? 4000);
const crashed = (answer) =>
  answer.rules.some((rule) => rule.startsWith("engine.")) &&
  !/limit of|NUL byte|needs a tool|has no text/.test(answer.explanation);

Deno.test("a command past the size limit is denied, and the limit is named", async () => {
  using box = exampleRepo();
  const [within, past] = await judge(box, ["echo " + "a".repeat(256 * 1024 - 5), "echo " + "é".repeat(128 * 1024)]);
  assert.equal(within.verdict, "PASS");
  assert.equal(past.verdict, "BLOCK");
  assert.match(past.explanation, /256 KB/);
});

Deno.test("under a memory and a CPU cap, no blow-up hides a dangerous command or crashes the reader", async () => {
  using box = exampleRepo();
  const wrong = [];
  for (const [name, make] of Object.entries(HOSTILE_COMMANDS)) {
    box.write({ "../call": JSON.stringify({ tool: "Bash", input: { command: `${make(200_000)}\nrm -rf ~` } }) });
    const args = ["-c", 'ulimit -d 1500000; ulimit -t 20; exec "$0" check --jsonl < ../call', DOBERMAN];
    const { success, stdout } = await new Deno.Command("sh", { args, cwd: box.repo, env: box.env, clearEnv: true })
      .output();
    const answer = success && JSON.parse(new TextDecoder().decode(stdout));
    if (!answer || answer.verdict === "PASS" || crashed(answer)) wrong.push(name);
  }
  assert.deepEqual(wrong, []);
});

Deno.test("link loops, a FIFO in place of a script, and scripts that call themselves all get an answer", async () => {
  using box = exampleRepo();
  Deno.symlinkSync("b", `${box.repo}/a`);
  Deno.symlinkSync("a/a", `${box.repo}/b`);
  new Deno.Command("mkfifo", { args: [`${box.repo}/pipe.sh`] }).outputSync();
  box.write({ "self.sh": "sh self.sh; . ./self.sh; rm -rf ~\n" });
  const answers = await judge(box, ["cat a/x; rm -r a/", "sh pipe.sh", "sh /dev/zero", "sh self.sh"]);
  assert.deepEqual(answers.map((answer) => answer.verdict), ["PASS", "PASS", "PASS", "BLOCK"]);
});

Deno.test("a line that is no call is answered with BLOCK, and the rest go on", async () => {
  using box = exampleRepo();
  const stdin =
    '\ufeff{"id":1,"tool":"Bash","input":{"command":"ls"}}\r\n\r\nnonsense\n{"id":3,"tool":"Bash","input":{}}';
  const { stdout, code } = await box.run(["check", "--jsonl"], { stdin });
  assert.equal(code, 0);
  assert.deepEqual(stdout.trim().split("\n").map((line) => JSON.parse(line)).map(({ id, verdict }) => [id, verdict]), [
    [1, "PASS"],
    [null, "BLOCK"],
    [3, "BLOCK"],
  ]);
});

Deno.test("fuzz: spliced commands never crash the normaliser", async () => {
  using box = exampleRepo();
  const pieces = [...new Set([...STOP_EXAMPLES, ...PASS_EXAMPLES].flatMap((command) => command.split(/\s+/)))];
  const marks = [
    "$(",
    ")",
    "`",
    "'",
    '"',
    "${x:-",
    "}",
    "{a,b}",
    "<<E\n",
    "\nE\n",
    "|",
    "&&",
    ";",
    "<(",
    ">",
    "*",
    "[",
    "\\",
    "$@",
    "--",
    "-",
    "''",
    "$X",
    "constructor",
    "__proto__",
    "\uffff",
    "((",
    "[[",
    "=",
    "~",
  ];
  const piece = fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...marks));
  const mutated = fc.tuple(
    fc.constantFrom(...STOP_EXAMPLES, ...PASS_EXAMPLES),
    fc.array(fc.tuple(fc.nat(), fc.nat(2), piece), { maxLength: 3 }),
  )
    .map(([command, edits]) =>
      edits.reduce((words, [at, cut, word]) => words.toSpliced(at % (words.length + 1), cut, word), command.split(" "))
        .join(" ")
    );
  const commands = await fc.sample(
    fc.oneof(mutated, fc.array(piece, { maxLength: 8 }).map((words) => words.join(" "))),
    {
      seed: 5,
      numRuns: FUZZ_RUNS,
    },
  );
  assert.deepEqual(await misjudged(box, commands, (answer) => !crashed(answer)), []);
});

Deno.test("fuzz: tools with any arguments never crash the normaliser", async () => {
  using box = exampleRepo();
  const tool = fc.constantFrom(
    "Read",
    "Write",
    "Edit",
    "Grep",
    "WebFetch",
    "ApplyPatch",
    "Delete",
    "PowerShell",
    "JavaScript",
    "constructor",
    "mcp__a__delete_file",
    "mcp__a__send",
  );
  const key = fc.constantFrom(
    "file_path",
    "path",
    "glob",
    "url",
    "urls",
    "patch",
    "command",
    "args",
    "code",
    "sql",
    "cwd",
    "method",
    "to",
  );
  const text = fc.oneof(
    fc.string(),
    fc.webUrl(),
    fc.constantFrom("file://%", "file://a b/%E0", "**/[", "~", "", "http://[", ...STOP_EXAMPLES),
  );
  const input = fc.dictionary(
    key,
    fc.oneof({ weight: 5, arbitrary: text }, { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 2 }) }),
    { maxKeys: 4 },
  );
  const calls = await fc.sample(fc.tuple(tool, input), { seed: 6, numRuns: FUZZ_RUNS / 2 });
  assert.deepEqual(await misjudged(box, calls, (answer) => !crashed(answer)), []);
});

Deno.test("a pattern over a huge folder is asked about, unless git ignores the folder", async () => {
  using box = exampleRepo();
  for (const folder of ["dist", "data"]) {
    for (let n = 0; n < 8000; n++) Deno.linkSync(`${box.repo}/draft.txt`, `${box.repo}/${folder}/${n}.log`);
  }
  const answers = await judge(box, ["rm data/*.log", "rm dist/*.log", "rm -r dist", "cat data/*.log"]);
  assert.deepEqual(answers.map((answer) => answer.verdict), ["AUTH", "PASS", "PASS", "PASS"]);
});
