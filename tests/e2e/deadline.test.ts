import assert from "node:assert/strict";
import { TIMEOUT_SECONDS } from "../../src/hosts/host.ts";
import { sandbox } from "../support/sandbox.ts";

// Here because it takes nearly as long as a host's timeout.
Deno.test("a hook whose input is held open denies before its host would give up", async () => {
  using box = sandbox();
  const child = box.spawn(["hook", "pre"]);
  const hostGivesUp = setTimeout(() => child.kill(), TIMEOUT_SECONDS * 1000);
  const { code, stdout, stderr } = await child.output();
  clearTimeout(hostGivesUp);
  await child.stdin.close();
  assert.deepEqual([code, stdout.length], [2, 0]);
  assert.match(new TextDecoder().decode(stderr), /ran out of time/);
});
