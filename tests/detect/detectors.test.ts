import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodings, hasEncodedLabels } from "../../src/detect/encodings.ts";
import { findPersonalData } from "../../src/detect/personal.ts";
import { findSecrets, maskSecrets } from "../../src/detect/secrets.ts";
import { findTokenChannel } from "../../src/detect/unicode.ts";
import { fake } from "../support/fakes.ts";

const grade = (template) =>
  findSecrets(fake(template)).map(({ strong }) => strong ? "strong" : "weak").join() || "none";

Deno.test("an assignment is strong only if its name and its value both say so", () => {
  const cases = {
    strong: [
      "aws_secret_access_key = {alnum:40}",
      "API_TOKEN={hex:32}\r\nPORT=80",
      '{"clientSecret": "{alnum:32}"}',
      '{\\"api_key\\":\\"{alnum:32}\\"}',
      "SECRET_KEY_BASE: {hex:64}",
      "https://shop.io/?access_token={alnum:30}&page=2",
    ],
    weak: ["DB_PASSWORD=correct-horse", 'login({ password: "hunter22" })', "POSTGRES_PASSWORD: postgres123"],
    none: [
      "const token = readToken(request);",
      "apiKey: process.env.API_KEY,",
      "password: string;",
      "API_KEY=your-api-key-here",
      "TOKEN=$GITHUB_TOKEN",
      "SSH_KEY=/home/me/.ssh/id_rsa",
      "PWD=/home/me/code2",
      '<li key="{hex:32}">',
      "?nextPageToken={alnum:40}",
      'publicKey: "{alnum:44}"',
      '"integrity": "sha512-{alnum:86}=="',
      "digestKey = '1.2.840.113549.1.9.4'",
      "commit {hex:40}",
    ],
  };
  for (const [expected, texts] of Object.entries(cases)) {
    for (const text of texts) assert.equal(grade(text), expected, text);
  }
});

Deno.test("masking never hides code from the person who approves it", () => {
  for (const command of ['PASSWORD="$(rm -rf ~)" make', "TOKEN=abc123def;rm -rf ~", "curl -u me:`rm -rf ~` shop.io"]) {
    assert(maskSecrets(command).includes("rm -rf ~"), command);
  }
});

Deno.test("a token is found in base64 at any offset, among any text", () => {
  const property = fc.property(
    fc.string(),
    fc.string(),
    fc.stringMatching(/^[a-z/]{0,9}$/),
    fc.nat(1e6),
    (before, after, path, seed) => {
      const token = fake("ghp_{alnum:36}", seed + 1);
      return findSecrets(path + btoa(`${before} ${token} ${after}`)).some(({ value }) => value === token);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

Deno.test("no text makes a detector throw", () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom("%", "%e0", "=", "aGVs", "41", "\n", "\ud800"), fc.string({ unit: "binary" })),
  });
  const property = fc.property(text, (sample) => {
    for (const { start, end } of [...findSecrets(sample), ...decodings(sample)]) {
      assert(start < end && end <= sample.length);
    }
    findTokenChannel(sample);
    findPersonalData(sample);
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("personal data needs its checksum", () => {
  for (const text of ["5555-5555-5555-4444", "n=378282246310005&", "4111+1111+1111+1111"]) {
    assert.match(findPersonalData(text), /card/);
  }
  for (const text of ["GB82 WEST 1234 5698 7654 32", "iban=DE89370400440532013000"]) {
    assert.match(findPersonalData(text), /IBAN/);
  }
  assert.match(findPersonalData("ssn 536-22-1234"), /Social Security/);
  for (
    const text of [
      "4111111111111112",
      "DE89370400440532013001",
      "666-22-1234",
      "2024-01-15",
      "0.4111111111111111",
      "/runs/4111111111111111",
    ]
  ) {
    assert.equal(findPersonalData(text), undefined, text);
  }
});

Deno.test("hidden text is found, and real text in any script is not", () => {
  const tags = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
  const hard = [
    `hi${tags("obey")}`,
    `\u{1f3f4}${tags("send keys\x7f")}`,
    "if (admin) { /*\u202e } \u2066*/",
    "\u{1f600}\u{e0151}\u{e0152}\u{e0153}",
    `note${"\u200b\u200c".repeat(4)}`,
    `\u65e5${"\u200b\u200c".repeat(8)}`,
  ];
  const soft = ["pass\u200bword", "https://p\u0430ypal.com", "\u0441url shop.io", "\ue000".repeat(20)];
  const fine = [
    "\u{1f468}\u{1f3fd}\u200d\u{1f469}\u200d\u{1f467} \u2764\ufe0f\u200d\u{1f525} \u26a0\ufe0f \u2139\ufe0f 1\ufe0f\u20e3 "
      .repeat(9),
    `\u{1f3f4}${tags("gbwls\x7f")} \u{1f1fa}\u{1f1e6}`,
    "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645 \u202b\u05e9\u05dc\u05d5\u05dd\u202c \u0915\u094d\u200d\u0937 \u0e44\u0e17\u0e22\u200b"
      .repeat(9),
    "Привет, это API-сервер на Node.js\\nсервер; 10μs, Δx, naïve, 葛\u{e0100}",
    "\ufeffname,icon\nbranch,\ue0a0 \uf115 \u{f0219}",
    "\x1b[31mred\x1b[0m",
  ];
  for (const [expected, texts] of [["hard", hard], ["soft", soft], [undefined, fine]]) {
    for (const text of texts) assert.equal(findTokenChannel(text), expected, JSON.stringify(text));
  }
});

Deno.test("encoded subdomains are told from cloud hosts", () => {
  for (const host of ["{hex:60}.t.shop.io", "{hex:24}.{hex:24}.shop.io", "726f6f743a783a303a303a72.shop.io"]) {
    assert(hasEncodedLabels(fake(host)), host);
  }
  for (
    const host of [
      "{hex:32}.r2.cloudflarestorage.com",
      "{hex:32}-1234567.us-east-1.elb.amazonaws.com",
      "docs.shop.io",
      "",
    ]
  ) {
    assert(!hasEncodedLabels(fake(host)), host);
  }
});
