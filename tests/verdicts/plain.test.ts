import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "unbash";
import { parsePlain } from "../../src/shell/plain.ts";

/** The parts of a tree that the interpreter reads. */
function shape(node) {
  const { type, commands, command, operators, name, args, redirects, operator, descriptor, target, value } = node;
  if (type === "Word") {
    const literal = (parts = []) =>
      parts.every((part) =>
        /Literal|SingleQuoted/.test(part.type) || (part.type === "DoubleQuoted" && literal(part.parts))
      );
    return { value, literal: literal(node.parts) };
  }
  if (type === "Command") return { words: [name, ...args].map(shape), redirects: redirects.map(shape) };
  if (type === "Redirect") return { operator, from: descriptor?.value, target: shape(target) };
  if (type === "Statement") return { command: shape(command), background: !!node.background };
  return {
    type,
    errors: node.errors?.length ?? 0,
    commands: commands.map(shape),
    operators: type === "AndOr" && operators,
  };
}

Deno.test("whatever the plain parser accepts, it reads as unbash does", async () => {
  const piece = fc.constantFrom(
    ...[
      "ls",
      "a b",
      " ",
      " ",
      " ",
      "-x",
      "2",
      "12",
      "a=b",
      "~",
      "if",
      "time",
      "export",
      "done",
      "!",
      "'",
      '"',
      "'a b'",
      '"a\\|b"',
      `"it's"`,
      `'"'`,
      "''",
    ],
    ...[
      " && ",
      "||",
      "|",
      ";",
      "&",
      ">",
      ">>",
      ">&",
      "<",
      "2>&1",
      "-",
      "$x",
      "*",
      "\\",
      "#",
      "\n",
      "\t",
      "{a,b}",
      "(",
      "@",
      "+",
      "`",
    ],
  );
  const commands = (await fc.sample(fc.array(piece, { maxLength: 9 }), { seed: 9, numRuns: 20_000 })).map((pieces) =>
    pieces.join("")
  );
  const accepted = commands.filter((command) => parsePlain(command));
  assert(accepted.length > 1000);
  for (const command of accepted) {
    assert.deepEqual(shape(parsePlain(command)), shape(parse(command)), JSON.stringify(command));
  }
});
