import { sandbox } from "./sandbox.ts";

/** The repo that the examples in `policies/` are written for. */
export function exampleRepo() {
  const box = sandbox({
    committed: {
      ".env.example": "SHOP_TOKEN=\n",
      "Makefile": "DIR = dist\nclean:\n\t@rm -rf $(DIR)\nwipe: clean\n\t-rm -rf $$HOME\n",
      "package.json": JSON.stringify({ scripts: { clean: "rm -rf dist", wipe: "npm run clean && rm -rf ~" } }),
      "scripts/wipe.sh": '#!/bin/sh\nrm -rf "$HOME"\n',
      "scripts/tidy.sh": '#!/bin/sh\ncd "$(dirname "$0")/.."\nrm -rf dist "$CACHE"\n$LINTER .\n',
      "scripts/drop.sql": "-- start again\nDROP TABLE orders;\n",
      "data/shop.sqlite": "",
    },
  });
  box.git("branch", "merged");
  box.git("branch", "unmerged", box.git("commit-tree", "-p", "HEAD", "-m", "more", "HEAD^{tree}").trim());
  return box;
}

/** The executable's answers, in order. A call is a shell command or `[tool, input]`. */
export async function judge(box, calls, { mode = "balanced", ...options } = {}) {
  const lines = calls.map((call, id) => {
    const [tool, input] = typeof call === "string" ? ["Bash", { command: call }] : call;
    return JSON.stringify({ id, tool, input }) + "\n";
  });
  const { stdout, stderr, code } = await box.run(["check", "--jsonl", "--mode", mode], {
    stdin: lines.join(""),
    ...options,
  });
  if (code !== 0) throw new Error(stderr);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

/** The calls that `isRight` rejects, each with the answer it got. */
export async function misjudged(box, calls, isRight, options) {
  const answers = await judge(box, calls, options);
  return answers.flatMap((answer, n) =>
    isRight(answer, n) ? [] : `${answer.verdict} [${answer.rules}] ${JSON.stringify(calls[n])}`
  );
}

export const passes = (answer) => answer.verdict === "PASS";
/** For a reason, not because the engine failed. */
export const stops = (answer) => answer.verdict !== "PASS" && !answer.rules.some((rule) => rule.startsWith("engine."));
