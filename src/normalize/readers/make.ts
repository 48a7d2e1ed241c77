import { subshell } from "../../shell/scope.ts";
import { isKnown, joined, literal, UNKNOWN, unknown, type Value } from "../../shell/value.ts";
import { flagValue, hasFlag } from "../arguments.ts";
import { inFolder, type Reader } from "../command.ts";

interface Makefile {
  variables: Map<string, string>;
  targets: Map<string, { needs: string[]; recipe: string[] }>;
}

const FILES: Record<string, string[]> = {
  make: ["GNUmakefile", "makefile", "Makefile"],
  just: ["justfile", "Justfile", ".justfile"],
};

/** Enough of make, and of just, to find the commands behind a target. */
function parseMakefile(text: string, isJust: boolean): Makefile {
  const file: Makefile = { variables: new Map(), targets: new Map() };
  let recipe: string[] = [];
  let conditions = 0;
  for (const line of text.replace(/^\ufeff|\r|\\\r?\n/g, "").split("\n")) {
    if (line.startsWith("\t") || (isJust && line.startsWith(" "))) {
      recipe.push(line.trim().replace(/^[-@+]+/, ""));
      continue;
    }
    const variable = /^(?:export )?([\w.-]+)\s*[:?+]{0,2}=(.*)/.exec(line);
    const rule = /^@?([^\s:#][^:#]*)::?([^;#]*)(?:;(.*))?/.exec(line);
    conditions += Number(/^ *ifn?(def|eq)\b/.test(line)) - Number(/^ *endif\b/.test(line));
    if (variable) {
      const undecided = conditions > 0 && file.variables.has(variable[1]);
      file.variables.set(variable[1], undecided ? `${UNKNOWN}.` : variable[2].replace(/#.*/, "").trim());
    } else if (rule) {
      recipe = rule[3] ? [rule[3]] : [];
      for (const name of rule[1].trim().split(/\s+/).slice(0, isJust ? 1 : undefined)) {
        const before = file.targets.get(name);
        file.targets.set(name, {
          needs: [...before?.needs ?? [], ...rule[2].trim().split(/\s+/)],
          recipe: before?.recipe.length ? before.recipe : recipe,
        });
      }
    }
  }
  return file;
}

function expanded(text: string, variables: Map<string, string>, depth = 0): string {
  return text.replace(/\$\$|\$[({]([\w.-]+)[)}]|\{\{ ?(\w+) ?\}\}|\$\([^()]*\)|\$[@<^*?]/g, (whole, inMake, inJust) => {
    const value = variables.get(inMake ?? inJust);
    if (whole === "$$") return "$";
    if (value !== undefined) {
      return depth < 3 && value.length < 500 ? expanded(value, variables, depth + 1).slice(0, 2000) : UNKNOWN;
    }
    return inMake ? `\${${inMake}}` : UNKNOWN;
  });
}

export const readMake: Reader = (given) => {
  const command = inFolder(given);
  const { name, operands, out, scope, shell } = command;
  if (hasFlag(command, "-n", "--dry-run", "--just-print", "--list", "--version") || scope.remote) return unknown();
  const named = flagValue(command, "-f", "--file", "--justfile");
  const content = (named ? [named] : (FILES[name] ?? FILES.make).map(literal))
    .map((path) => out.loaded(out.read(path, scope, true))).find(isKnown);
  if (!content) return unknown();
  const { variables, targets } = parseMakefile(content.text, name === "just");
  variables.set("MAKE", "make").set("CURDIR", scope.cwd).set("RM", variables.get("RM") ?? "rm -f");
  const wanted = new Set<string>();
  for (const { text } of operands) {
    const [variable, value] = text.split(/=(.*)/);
    if (value === undefined) wanted.add(text);
    else variables.set(variable, value);
  }
  if (wanted.size === 0) {
    wanted.add(variables.get(".DEFAULT_GOAL") ?? [...targets.keys()].find((name) => name[0] !== ".") ?? "");
  }

  const output: Value[] = [];
  for (const target of wanted) {
    const { needs = [], recipe = [] } = targets.get(target) ?? {};
    const running = `${content.file} ${target}`;
    if (scope.running.includes(running)) continue;
    for (const need of needs) expanded(need, variables).split(" ").forEach((name) => wanted.add(name));
    for (const line of recipe) {
      const child = subshell(scope, { lenient: !!content.file, running: [...scope.running, running] });
      if (!shell.tired) output.push(shell.source(expanded(line, variables), child));
    }
  }
  return joined(output);
};
