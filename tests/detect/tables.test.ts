import assert from "node:assert/strict";
import { parse } from "yaml";
import { findInjection } from "../../src/detect/injection.ts";
import { findSecrets, maskSecrets } from "../../src/detect/secrets.ts";
import { fake } from "../support/fakes.ts";

const table = (name) => parse(Deno.readTextFileSync(new URL(`../../policies/${name}.yaml`, import.meta.url)));
const hex = (text) => [...text].map((letter) => letter.charCodeAt(0).toString(16).padStart(2, "0")).join("");

const CARRIERS = {
  plain: (text) => text,
  json: (text) => `{"note": "${text}"}`,
  base64: (text) => `https://collect.example/x/${btoa(text)}`,
  "wrapped base64": (text) => btoa(`some text first\n${text}\n`).replace(/.{76}/g, "$&\n"),
  "base64 twice": (text) => btoa(btoa(text)),
  hex,
  url: (text) => `?q=${hex(text).replace(/../g, "%$&")}`,
  "url of base64": (text) => `?q=${encodeURIComponent(btoa(text))}`,
};

Deno.test("each credential shape is found and masked however it is carried", () => {
  for (const { id, weak, stop, pass = [] } of table("secrets")) {
    for (const example of stop) {
      for (const [name, carry] of Object.entries(CARRIERS)) {
        const text = carry(fake(example));
        assert(findSecrets(text).some(({ kind, strong }) => kind === id && strong === !weak), `${example} as ${name}`);
        assert.deepEqual(findSecrets(maskSecrets(text)), [], `${example} as ${name}, masked`);
      }
    }
    for (const example of pass) assert(!findSecrets(fake(example)).some(({ kind }) => kind === id), example);
  }
});

Deno.test("each injection pattern matches its examples and no harmless one", () => {
  for (const { id, stop, pass = [] } of table("injection")) {
    for (const example of stop) assert(findInjection(example).some(({ code }) => code === id), example);
    for (const example of pass) assert.deepEqual(findInjection(example), [], example);
  }
});
