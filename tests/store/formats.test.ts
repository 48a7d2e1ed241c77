import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { guarded, test } from "../support/guarded.ts";
import { throughGate } from "../support/terminal.ts";

/** Each folder is what one format version left after `password set`, `mode light`, and a PASS, an AUTH and a BLOCK. */
const FORMATS = `${import.meta.dirname}/../fixtures/formats`;

for (const { name } of Deno.readDirSync(FORMATS)) {
  test(`state in format ${name} still opens`, async () => {
    using box = guarded();
    cpSync(`${FORMATS}/${name}/repo`, box.workspace.stateDir, { recursive: true });
    cpSync(`${FORMATS}/${name}/user`, box.configDir, { recursive: true });
    const { code, stdout, stderr } = await box.hook("pre", { tool_name: "Bash", tool_input: { command: "ls" } });
    assert.deepEqual([code, stdout, stderr], [0, "", ""]);
    assert.deepEqual(box.log().map((row) => row.final_verdict), ["PASS", "BLOCK", "AUTH", "PASS"]);
    assert.match((await box.run(["mode"])).stdout, /light/);
    assert.equal((await box.run(["policy-versions", "--verify"])).code, 0);
    assert.equal((await throughGate(box, ["enforcement", "monitor"])).code, 0);
  });
}
