import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { sandbox } from "../support/sandbox.ts";

const SCRIPT = `${import.meta.dirname}/../../install.sh`;
const OLD = "the version that is installed";

/** An archive whose executable is a script, and an older install to replace. */
function prepare(box, body = "echo doberman 9.9.9") {
  box.write({ "release/doberman": `#!/bin/sh\n${body}\n`, "my bin/doberman": OLD });
  spawnSync("tar", ["-czf", "my release.tar.gz", "release"], { cwd: box.repo });
  return {
    checksum: createHash("sha256").update(Deno.readFileSync(`${box.repo}/my release.tar.gz`)).digest("hex"),
    install: (...args) =>
      spawnSync("sh", [SCRIPT, "my release.tar.gz", "--to", "my bin", ...args], { cwd: box.repo, encoding: "utf8" }),
  };
}

Deno.test("the install script accepts a checksum file as Windows saves it", () => {
  using box = sandbox();
  const { checksum, install } = prepare(box);
  box.write({ "my release.tar.gz.sha256": `\ufeff${checksum.toUpperCase()} *my release.tar.gz\r\n` });
  assert.match(install().stdout, /Installed doberman 9\.9\.9/);
  assert.match(box.read("my bin/doberman"), /^#!/);
});

Deno.test("a missing or wrong checksum, or a build that does not run, leaves the old install alone", () => {
  using box = sandbox();
  const { checksum, install } = prepare(box, "exit 126");
  for (
    const [args, problem] of [
      [[], /Cannot read .*sha256/],
      [["--sha256", "abc"], /not a SHA-256/],
      [["--sha256", "0".repeat(64)], /does not match/],
      [["--sha256", checksum], /does not run here/],
    ]
  ) {
    const { status, stderr } = install(...args);
    assert.match(stderr, problem);
    assert.equal(status, 1);
    assert.deepEqual([readdirSync(`${box.repo}/my bin`), box.read("my bin/doberman")], [["doberman"], OLD]);
  }
});
