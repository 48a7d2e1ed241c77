import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readLines } from "../../src/proxy/wire.ts";

const SETTINGS = { seed: 6, numRuns: 300 };
const bytesOf = (text) => new TextEncoder().encode(text);

function read(bytes, chunkSize) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, n) => n * chunkSize)
    .map((start) => bytes.subarray(start, start + chunkSize));
  return Array.fromAsync(readLines(ReadableStream.from(chunks)));
}

Deno.test("any message is read as it was written, wherever the pipe cuts it", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.jsonValue({ stringUnit: "binary" })),
      fc.integer({ min: 1, max: 99 }),
      async (values, size) => {
        const texts = values.map((params, id) =>
          JSON.stringify({ id, method: "m", params }, null, 1).replaceAll("\n", "")
        );
        assert.deepEqual((await read(bytesOf(texts.join("\r\n")), size)).map(({ text }) => text), texts);
      },
    ),
    SETTINGS,
  ));

Deno.test("a repeated key is refused, whatever the strings around it hold", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...`\\":{}a`) }), fc.json(), async (key, value) => {
      const pair = `${JSON.stringify(key)}:${value}`;
      const [line] = await read(bytesOf(`{"id":1,"method":"m","params":{${pair},${pair}}}`), 64);
      assert.deepEqual([line.id, line.isRequest], [1, true]);
      assert.match(line.problem, /repeats a key/);
    }),
    SETTINGS,
  ));

Deno.test("a damaged line is refused or is still one JSON object", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(60), fc.uint8Array({ maxLength: 4 }), async (at, damage) => {
      const bytes = bytesOf(`{"id":1,"method":"tools/call","params":{"name":"echo","arguments":{}}}`);
      bytes.set(damage, at);
      for (const { problem, text, message } of await read(bytes, 16)) {
        if (!problem) assert.deepEqual(JSON.parse(text), message);
      }
    }),
    SETTINGS,
  ));
