import assert from "node:assert/strict";
import { totals } from "../../src/store/log.ts";
import { Database } from "../../src/store/sqlite.ts";
import { guarded, requestId, test } from "../support/guarded.ts";
import { DOBERMAN } from "../support/sandbox.ts";

const sh = (script, ...args) => new Deno.Command("sh", { args: ["-c", script, "sh", ...args] }).outputSync();

/** Runs the hook behind `wrapper`, a shell prefix that limits it. */
async function hookUnder(box, wrapper, tool_name, tool_input) {
  const payload = { session_id: "s1", cwd: box.repo, hook_event_name: "PreToolUse", tool_name, tool_input };
  const { code, stdout, stderr } = await new Deno.Command("sh", {
    args: ["-c", `printf %s "$2" | { ${wrapper} "$1" hook pre; }`, "sh", DOBERMAN, JSON.stringify(payload)],
    cwd: box.repo,
    env: box.env,
    clearEnv: true,
  }).output();
  assert.equal(code, 0);
  const reply = JSON.parse(new TextDecoder().decode(stdout) || "{}");
  return [reply.hookSpecificOutput?.permissionDecision ?? "pass", new TextDecoder().decode(stderr)];
}

/** Whatever the fault: a PASS passes, an AUTH and a BLOCK do not, and each says how to recover. */
async function assertVerdictsHold(box, recovery, wrapper = "") {
  const results = await Promise.all([
    hookUnder(box, wrapper, "Read", { file_path: `${box.repo}/README.md` }),
    hookUnder(box, wrapper, "Write", { file_path: `${box.repo}/.github/workflows/ci.yml`, content: "" }),
    hookUnder(box, wrapper, "Write", { file_path: `${box.home}/.ssh/authorized_keys`, content: "" }),
  ]);
  assert.deepEqual(results.map(([decision]) => decision), ["pass", "deny", "deny"]);
  for (const [, stderr] of results) assert.match(stderr, recovery);
}

test("128 parallel hooks on a fresh repo lose no row", async () => {
  using box = guarded();
  const read = (_, n) => box.hook("pre", { tool_name: "Read", tool_input: { file_path: `${box.repo}/${n}.md` } });
  const results = await Promise.all(Array.from({ length: 128 }, read));
  assert.deepEqual(new Set(results.map(({ code, stdout, stderr }) => code + stdout + stderr)), new Set(["0"]));
  assert.equal(box.log().length, 128);
  assert.equal(totals(box.workspace.db).PASS, 128);
});

test("kill -9 during writes loses no committed row", async () => {
  using box = guarded();
  let committed = 0;
  for (const atLeast of [1, 300, 1500]) {
    const writer = new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", `${import.meta.dirname}/../support/log-writer.ts`, box.repo],
      stdout: "piped",
    }).spawn();
    let rows = 0;
    for await (const dots of writer.stdout) {
      if (rows < atLeast && rows + dots.length >= atLeast) writer.kill("SIGKILL");
      rows += dots.length;
    }
    assert.equal((await writer.status).signal, "SIGKILL");
    committed += rows;
  }
  assert.equal((await box.pre("ls")).decision, "pass");
  const { db } = box.workspace;
  const { n } = db.get("SELECT count(*) AS n FROM decisions");
  assert.ok(n > committed);
  assert.equal(totals(db).PASS, n);
  assert.equal(db.get("PRAGMA integrity_check").integrity_check, "ok");
});

test("a full disk changes no verdict and loses no row", async () => {
  const full = "trap '' XFSZ; ulimit -f 0;";
  using box = guarded();
  await assertVerdictsHold(box, /free some/, full);
  await box.pre("ls");
  await assertVerdictsHold(box, /free some/, full);
  await box.pre("ls");
  assert.equal(box.log().length, 2);
});

test("a read-only repo changes no verdict", async () => {
  // Root obeys file modes only without this capability.
  const unprivileged = Deno.uid() === 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" : "";
  using box = guarded();
  for (const rows of [1, 2]) {
    sh('chmod -R a-w "$1"', box.repo);
    await assertVerdictsHold(box, /writable/, unprivileged).finally(() => sh('chmod -R u+w "$1"', box.repo));
    await box.pre("ls");
    assert.equal(JSON.parse((await box.run(["tune", "--json"])).stdout).decisions, rows);
  }
});

test("a damaged database changes no verdict, is left as it is, and can be moved aside", async () => {
  using box = guarded();
  await box.pre("ls");
  Deno.removeSync(`${box.database}-wal`);
  Deno.writeTextFileSync(box.database, "not a database ".repeat(100));
  await assertVerdictsHold(box, /damaged: move it/);
  const tune = await box.run(["tune"]);
  assert.equal(tune.code, 1);
  assert.match(tune.stderr, /^error: .*damaged/);
  assert.match(box.read(box.database), /^not a database/);
  Deno.renameSync(box.database, `${box.top}/aside.db`);
  await box.pre("ls");
  assert.equal(box.log().length, 1);
});

test("a locked database changes no verdict and uses up no approval", async () => {
  using box = guarded();
  const edit = ["Write", { file_path: `${box.repo}/.github/workflows/ci.yml`, content: "" }];
  await box.answer(requestId(await box.pre(edit, { attended: false })));
  const other = new Database(box.database);
  other.exec("BEGIN IMMEDIATE");
  await assertVerdictsHold(box, /locked: close/).finally(() => other.close());
  assert.equal((await box.pre(edit, { attended: false })).decision, "pass");
});

test("a call waits longer behind a writer that makes progress", async () => {
  using box = guarded();
  await box.pre("ls");
  const { db } = box.workspace;
  db.exec("BEGIN IMMEDIATE");
  const waiting = box.pre("ls");
  for (let n = 0; n < 8; n++) {
    await new Promise((resume) => setTimeout(resume, 250));
    db.exec(`INSERT INTO known_hooks VALUES (${n}); COMMIT; BEGIN IMMEDIATE`);
  }
  db.exec("COMMIT");
  await waiting;
  assert.equal(box.log().length, 2);
});

test("a database from a newer Doberman, or with triggers, is refused", async () => {
  const changes = {
    "PRAGMA user_version = 2": /newer Doberman/,
    "CREATE TRIGGER mute BEFORE INSERT ON decisions BEGIN SELECT RAISE(IGNORE); END": /not made by Doberman/,
  };
  for (const [sql, message] of Object.entries(changes)) {
    using box = guarded();
    box.workspace.db.exec(sql);
    await assertVerdictsHold(box, message);
  }
});

test("a missing key voids approvals, a damaged one denies, and both say how to recover", async () => {
  using box = guarded();
  const edit = ["Write", { file_path: `${box.repo}/.github/workflows/ci.yml`, content: "" }];
  await box.answer(requestId(await box.pre(edit, { attended: false })));
  Deno.removeSync(`${box.configDir}/fingerprint.key`);
  const [decision, stderr] = await hookUnder(box, "", ...edit);
  assert.equal(decision, "deny");
  assert.match(stderr, /key was missing.*restore it/);
  Deno.writeTextFileSync(`${box.configDir}/fingerprint.key`, "short");
  const harmless = await box.pre("ls");
  assert.equal(harmless.decision, "deny");
  assert.match(harmless.message, /key .* is damaged\. Restore it/);
  Deno.removeSync(`${box.configDir}/fingerprint.key`);
  assert.equal((await box.pre("ls")).decision, "pass");
  assert.equal(box.log().length, 4);
});

test("nothing is written through a link that a clone ships", async () => {
  for (
    const name of ["", "/.gitignore", "/doberman.db", "/doberman.db-wal", "/doberman.db-shm", "/doberman.db-journal"]
  ) {
    using box = guarded();
    const outside = `${box.home}/outside`;
    Deno.mkdirSync(outside);
    Deno.writeTextFileSync(`${outside}/notes`, "mine");
    if (name) Deno.mkdirSync(`${box.repo}/.doberman`);
    Deno.symlinkSync(name ? `${outside}/notes` : outside, `${box.repo}/.doberman${name}`);
    const { decision } = await box.pre(["Write", { file_path: `${box.home}/.ssh/authorized_keys`, content: "" }]);
    assert.equal(decision, "deny");
    assert.deepEqual([...Deno.readDirSync(outside)].map((entry) => entry.name), ["notes"], name);
    assert.equal(box.read(`${outside}/notes`), "mine", name);
  }
});
