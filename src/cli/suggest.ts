import compare from "damerau-levenshtein";
import { UsageError } from "../core/errors.ts";

/** Only the reason codes are more, and they have a command of their own. */
export const MAX_CHOICES_SHOWN = 12;

/** A sentence that names the closest of `known`, if one is close. */
export function didYouMean(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase().slice(0, 64);
  const cost = (name: string) =>
    Math.min(compare(word, name).steps, word.length > 2 && name.includes(word) ? 1.5 : Infinity);
  const [best] = known.map((name) => ({ name, cost: cost(name.toLowerCase()) })).sort((a, b) => a.cost - b.cost);
  if (best?.cost <= (word.length > 5 ? 2 : 1.5)) return `Did you mean "${best.name}"?`;
}

/** The one of `choices` that was typed, in any letter case. */
export function choiceOf(what: string, typed: string, choices: readonly string[] = [typed]): string {
  const chosen = choices.find((choice) => choice.toLowerCase() === typed.toLowerCase());
  if (chosen !== undefined) return chosen;
  const all = choices.length > MAX_CHOICES_SHOWN
    ? "`doberman reasons` lists them."
    : `Choose from ${choices.join(", ")}.`;
  throw new UsageError(
    [`"${typed}" is not a valid ${what}.`, didYouMean(typed, choices), all].filter(Boolean).join(" "),
  );
}
