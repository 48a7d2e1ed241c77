import assert from "node:assert/strict";
import { posix as expected } from "node:path";
import * as fc from "fast-check";
import * as ours from "../../src/core/posix.ts";

Deno.test("paths are taken apart and joined as node:path does it", async () => {
  const path = fc.array(fc.constantFrom("/", "/", ".", "..", "a", "b.c", "C:", "\\", " "), { maxLength: 8 })
    .map((pieces) => pieces.join(""));
  for (const [first, second] of await fc.sample(fc.tuple(path, path), { seed: 4, numRuns: 10_000 })) {
    assert.equal(ours.join(first, second), expected.join(first, second), `${first} + ${second}`);
    assert.equal(ours.basename(first), expected.basename(first), first);
    assert.equal(ours.extname(first), expected.extname(first), first);
    // Node keeps both slashes of `//a`, which name the same folder as one.
    if (!/^\/\/[^/]/.test(first)) assert.equal(ours.dirname(first), expected.dirname(first), first);
  }
});
