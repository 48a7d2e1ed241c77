import verbs from "../../build/policies/verbs.json" with { type: "json" };

const has = (list: string, word: string) => list.split(" ").includes(word);

/** Splits snake_case, kebab-case, camelCase and db:drop. */
export function wordsOf(name: string): string[] {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/).filter(Boolean);
}

/** `certain` verbs destroy whatever the program; `likely` ones do in a tool's name or a cloud CLI. */
export function isDestructive(word: string, level: "certain" | "likely" | "operational" = "likely"): boolean {
  return has(verbs.certain, word) || (level !== "certain" && has(verbs.likely, word)) ||
    (level === "operational" && has(verbs.operational, word));
}

export function isHarmless(word: string): boolean {
  return has(verbs.harmless, word);
}
