/** Writes docs/reason-codes.md from the one definition. Run: deno run --allow-write=docs scripts/reason-codes.ts */
import { type Layer, reason, REASON_CODES } from "../src/core/reasons.ts";

const LAYERS: Record<Layer, [title: string, about: string]> = {
  floor: ["Floor", "These hold under every enforcement setting."],
  discretionary: [
    "Discretionary",
    "`monitor` only logs a decision whose codes are all discretionary, and `off` does not look for them. A rewrite of CI/CD configuration asks under every setting.",
  ],
  turn: ["Turn gate", "These judge a prompt before the model sees it, whatever the enforcement setting."],
  error: ["Errors", "A failure never lets a call through."],
  reserved: ["Reserved", "Never raised."],
};

function section([layer, [title, about]]: [string, [string, string]]): string {
  const rows = REASON_CODES.filter((code) => reason(code).layer === layer).map((code) => {
    const { meaning, tier, memory, module } = reason(code);
    const source = module ? `[${module}](../src/${module}.ts)` : "none";
    return `| \`${code}\` | ${meaning} | ${tier ?? "never asks"} | ${memory ? "yes" : "no"} | ${source} |`;
  });
  const head = "| Code | Meaning | Approval | Memory | Raised by |\n| --- | --- | --- | --- | --- |";
  return `## ${title}\n\n${about}\n\n${head}\n${rows.join("\n")}\n`;
}

export const PAGE = `<!-- deno-fmt-ignore-file -->
<!-- Made by scripts/reason-codes.ts from src/core/reasons.ts. -->

# Reason codes

Every AUTH and BLOCK carries at least one of these ${REASON_CODES.length} codes. \`doberman reasons CODE\` explains one in the terminal.

*Approval* is the weakest tier that will do when the verdict is AUTH; a higher risk raises it. *Memory* says whether an identical repeat may be confirmed without proof while approval memory lasts.

${Object.entries(LAYERS).map(section).join("\n")}`;

if (import.meta.main) Deno.writeTextFileSync("docs/reason-codes.md", PAGE);
