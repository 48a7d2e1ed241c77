/** Edits that turn one word into the other; swapping two neighbours counts as one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      const replace = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, replace, swap);
    }
  }
  return rows[a.length][b.length];
}

/** A sentence that names the closest of `known`, or `otherwise` if none is close. */
export function didYouMean(typed: string, known: readonly string[], otherwise: string): string {
  const word = typed.toLowerCase().slice(0, 64);
  const cost = (name: string) =>
    Math.min(distance(word, name), word.length > 2 && name.includes(word) ? 1.5 : Infinity);
  const [best] = known.map((name) => ({ name, cost: cost(name.toLowerCase()) })).sort((a, b) => a.cost - b.cost);
  return best?.cost <= (word.length > 5 ? 2 : 1.5) ? `Did you mean "${best.name}"?` : otherwise;
}
