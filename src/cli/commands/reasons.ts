import { reason, REASON_CODES, type ReasonCode } from "../../core/reasons.ts";
import type { Handler } from "../command.ts";
import { bold, cyan, print, printJson, table } from "../output.ts";

export const reasons: Handler = ({ operands, options }) => {
  const code = operands[0] as ReasonCode | undefined;
  const describe = (code: ReasonCode) => ({ code, ...reason(code) });
  if (options.json) return printJson(code ? describe(code) : REASON_CODES.map(describe));
  if (!code) return print(table(REASON_CODES.map(describe).map((row) => [cyan(row.code), row.module, row.meaning])));
  const { meaning, layer, tier, memory, module } = reason(code);
  print(`${bold(code)}\n${meaning}\n`);
  print(table([
    ["Layer", `${layer} (${layer === "discretionary" ? "softened" : "not softened"} by monitor and off)`],
    ["Approval", tier ? `at least ${tier}${memory ? "; an identical repeat is only confirmed" : ""}` : "never asks"],
    ["Raised by", module ? `src/${module}.ts` : "nothing"],
  ], "  "));
};
