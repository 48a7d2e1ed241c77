import { UNKNOWN } from "./value.ts";

const MAX_RANGE = 64;

/** The alternatives of one `{a,b}` or `{1..3}`, still as source text. A long range becomes a pattern. */
export function braceAlternatives(text: string): string[] {
  const body = text.slice(1, -1);
  const range = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(\.\.-?\d+)?$/i.exec(body);
  if (range) {
    const numeric = /\d/.test(range[1]);
    const [from, to] = [range[1], range[2]].map((end) => numeric ? Number(end) : end.charCodeAt(0));
    const length = Math.abs(to - from) + 1;
    if (!(length <= MAX_RANGE) || /^0\d/.test(range[1])) return ["*"];
    const steps = Array.from({ length }, (_, n) => Math.min(from, to) + n);
    return steps.map((step) => numeric ? String(step) : String.fromCharCode(step));
  }
  const alternatives = [""];
  let depth = 0;
  for (const [token] of body.matchAll(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^]/g)) {
    depth += Number(token === "{" || token === "(") - Number(token === "}" || token === ")");
    if (token === "," && depth === 0) alternatives.push("");
    else alternatives[alternatives.length - 1] += token;
  }
  return alternatives.length > 1 ? alternatives : [UNKNOWN];
}
