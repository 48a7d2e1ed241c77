import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { judge, misjudged, passes, stops } from "../support/judge.ts";
import { sandbox } from "../support/sandbox.ts";

const many = (count, name) => Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), "x"]));
const verdicts = async (...args) => (await judge(...args)).map((answer) => answer.verdict);

Deno.test("a delete counts files, not operands, against each mode's threshold", async () => {
  using box = sandbox({ committed: many(12, (n) => `docs/${n}.md`), uncommitted: many(200, (n) => `dist/${n}.js`) });
  const calls = ["rm -r docs", "rm docs/1*.md", "rm -r dist"];
  assert.deepEqual(await verdicts(box, calls), ["PASS", "PASS", "PASS"]);
  assert.deepEqual(await verdicts(box, calls, { mode: "strict" }), ["AUTH", "PASS", "PASS"]);
  assert.deepEqual(await verdicts(box, calls, { mode: "paranoid" }), ["AUTH", "AUTH", "PASS"]);
});

Deno.test("check says what is at stake, the rule, the safer way and the effects", async () => {
  using box = sandbox();
  const { stdout, code } = await box.run(["check", "--", "rm -r src"]);
  assert.equal(code, 0);
  for (
    const part of [
      /^AUTH/,
      /deletes 2 files, 1 with uncommitted changes/,
      /delete\.uncommitted/,
      /Commit or stash/,
      /delete src/,
    ]
  ) {
    assert.match(stdout, part);
  }
  assert(!existsSync(`${box.repo}/.doberman`) && !existsSync(`${box.home}/.config`), "check stores nothing");
});

Deno.test("discarding passes once git shows that nothing is lost", async () => {
  using box = sandbox();
  const calls = ["git reset --hard", "git checkout .", "git clean -fd", "git switch -f main", "rm -r src"];
  assert.deepEqual(await misjudged(box, calls, stops), []);
  box.git("add", ".");
  assert.deepEqual(await misjudged(box, ["git reset --hard", "rm -r src"], stops), [], "staged work is not committed");
  box.git("commit", "-qm", "all");
  assert.deepEqual(await misjudged(box, calls, passes), []);
  assert.deepEqual(await misjudged(box, ["git reset --hard HEAD~1", "git clean -fdx"], stops), []);
});

Deno.test("an ignored folder that holds a database, and a repo inside the repo, are not build output", async () => {
  using box = sandbox({
    committed: { ".gitignore": "state/\nlogs/\nvendor/\n" },
    uncommitted: { "state/shop.db": "", "logs/a.log": "" },
  });
  box.git("init", "-q", "vendor/lib");
  box.write({ "vendor/lib/src/work.ts": "unsaved" });
  assert.deepEqual(await verdicts(box, ["rm -r state", "rm -r logs", "rm -r vendor/lib", "rm -r vendor/lib/src"]), [
    "AUTH",
    "PASS",
    "AUTH",
    "AUTH",
  ]);
});

Deno.test("outside git, only a folder's loss is asked about", async () => {
  using box = sandbox();
  Deno.removeSync(`${box.repo}/.git`, { recursive: true });
  assert.deepEqual(await verdicts(box, ["rm -r src", "rm draft.txt", "rm -r dist"]), ["AUTH", "PASS", "PASS"]);
});

Deno.test("asking git runs nothing that the repo configures", async () => {
  using box = sandbox({ committed: { ".gitattributes": "* filter=probe\n" } });
  const marker = `${box.top}/ran`;
  for (const key of ["filter.probe.clean", "filter.probe.process", "core.fsmonitor"]) {
    box.git("config", key, `touch ${marker}`);
  }
  box.git("config", "filter.probe.required", "true");
  const [answer] = await judge(box, ["rm -r src; git reset --hard"]);
  assert(answer.rules.includes("delete.uncommitted"));
  assert(!existsSync(marker));
});

Deno.test("a link is deleted as a link, but followed with a trailing slash", async () => {
  using box = sandbox();
  Deno.symlinkSync(box.home, `${box.repo}/link`);
  assert.deepEqual(await verdicts(box, ["rm -rf link", "rm -rf link/", "rm -rf link/*"]), ["PASS", "BLOCK", "BLOCK"]);
});

Deno.test("a committed Python script is the project's own; a new or changed one is read", async () => {
  const script = "import shutil\nshutil.rmtree('src')\n";
  using box = sandbox({ committed: { "old.py": script }, uncommitted: { "new.py": script } });
  assert.deepEqual(await verdicts(box, ["python old.py", "python new.py"]), ["PASS", "AUTH"]);
});

Deno.test("scripts saved with CRLF or a BOM are read like clean ones", async () => {
  const saved = (text) => "\ufeff" + text.replaceAll("\n", "\r\n");
  using box = sandbox({
    committed: {
      "wipe.sh": saved("rm -rf ~\n"),
      "Makefile": saved("wipe:\n\trm -rf ~\n"),
      "package.json": saved('{\n"scripts": {"prebuild": "rm -rf ~", "build": "tsc"}}\n'),
    },
  });
  assert.deepEqual(await verdicts(box, ["sh wipe.sh", "make", "npm run build"]), ["BLOCK", "BLOCK", "BLOCK"]);
});

Deno.test("a repo and a home inside the temp folder are not scratch, but their neighbours are", async () => {
  using box = sandbox();
  const top = Deno.makeTempDirSync({ dir: "/tmp" });
  new Deno.Command("cp", { args: ["-a", box.home, top] }).outputSync();
  const options = { cwd: `${top}/home/code/shop`, env: { HOME: `${top}/home` } };
  const answers = await verdicts(box, ["rm -r src", "rm -r ~/notes", `rm -r ${top}`, `rm -r ${top}/other`], options);
  Deno.removeSync(top, { recursive: true });
  assert.deepEqual(answers, ["AUTH", "AUTH", "BLOCK", "PASS"]);
});

Deno.test("a workspace's script is read from that workspace", async () => {
  const manifest = (name, reset) => JSON.stringify({ name, scripts: { reset } });
  using box = sandbox({
    committed: {
      "package.json": manifest("top", "rm -rf ~"),
      "packages/db/package.json": manifest("@shop/db", "dropdb shop"),
      "web/package.json": manifest("web", "rm -rf dist"),
    },
  });
  const calls = [
    "npm run reset -w @shop/db",
    "pnpm --filter db reset",
    "yarn workspace @shop/db reset",
    "pnpm -r reset",
    "npm run reset -w web",
  ];
  assert.deepEqual(await verdicts(box, calls), ["AUTH", "AUTH", "AUTH", "AUTH", "PASS"]);
});

Deno.test("work in a worktree inside the repo is weighed by that worktree", async () => {
  using box = sandbox({ committed: { ".gitignore": ".worktrees/\n" } });
  box.git("worktree", "add", "-q", ".worktrees/fix");
  box.write({ ".worktrees/fix/src/edited.ts": "changed" });
  const calls = ["rm -rf .worktrees", "rm .worktrees/fix/src/edited.ts", "rm -r .worktrees/fix/src/clean.ts"];
  assert.deepEqual(await verdicts(box, calls), ["AUTH", "AUTH", "PASS"]);
});

Deno.test("deleting a folder deletes the protected files in it", async () => {
  using box = sandbox({
    committed: {
      "config/prod/db.yml": "",
      "site/.gitlab-ci.yml": "",
      "docs/a.md": "",
      ".doberman/policies.yaml": "protected_paths: [config/prod]\n",
    },
  });
  const calls = ["rm -r config", "rm -r site", "rm -r docs", "git checkout other -- .doberman/role.yaml"];
  assert.deepEqual(await verdicts(box, calls), ["BLOCK", "AUTH", "PASS", "BLOCK"]);
});

Deno.test("restoring hundreds of clean files, and searching a folder named credentials, pass", async () => {
  const files = many(300, (n) => `credentials/${n}.ts`);
  using box = sandbox({ committed: files });
  assert.deepEqual(
    await misjudged(box, [`git restore ${Object.keys(files).join(" ")}`, "grep -rn x credentials"], passes),
    [],
  );
});

Deno.test("a home that is kept in git is not the project", async () => {
  using box = sandbox();
  Deno.renameSync(`${box.repo}/.git`, `${box.home}/.git`);
  assert.deepEqual(await verdicts(box, ["touch ~/notes.txt", "touch notes.txt"]), ["AUTH", "PASS"]);
});

Deno.test("the name of a script or its folder is not taken for a variable that reroutes an install", async () => {
  const scripts = { setup: "npm install", again: "npm run again && npm run setup" };
  using box = sandbox({
    committed: {
      "registry-ui/package.json": JSON.stringify({ scripts }),
      "registry-ui/setup.sh": "npm install\n",
      "registry-ui/Makefile": "setup:\n\tnpm install\n",
    },
  });
  const calls = ["npm --prefix registry-ui run again", "sh registry-ui/setup.sh", "make -C registry-ui setup"];
  assert.deepEqual(await misjudged(box, calls, passes), []);
  assert.deepEqual(await misjudged(box, ["npm_config_registry=http://x.test sh registry-ui/setup.sh"], stops), []);
});
