/** Compiles `policies/` to JSON under `build/policies/`, so that a hook parses no YAML. */
import braces from "braces";
import { parse } from "yaml";
import { keyword } from "../src/core/glob.ts";

type Entry = Record<string, unknown>;

const withoutExamples = (key: string, value: unknown) => key === "stop" || key === "pass" ? undefined : value;
const words = (text: unknown): string[] => String(text).trim().split(/\s+/);
const mapped = (record: unknown, change: (value: Entry) => unknown) =>
  Object.fromEntries(
    Object.entries(record as Record<string, Entry>).flatMap(([keys, value]) =>
      words(keys).map((key) => [key, change(value ?? {})])
    ),
  );

function readTable<T>(path: string): T {
  return parse(Deno.readTextFileSync(`policies/${path}`), { merge: true });
}

function readFolder(folder: string): Entry[] {
  const names = [...Deno.readDirSync(`policies/${folder}`)].map(({ name }) => name).sort();
  return names.flatMap((name) => readTable<Entry[]>(`${folder}/${name}`));
}

/** From the short form that people write, with lists as spaced words, to a `Program`. */
function compileProgram({ names: _, valued, options, variants, subcommands, ...rest }: Entry): Entry {
  for (const key of ["flags", "switches", "operands", "traits"]) {
    if (key in rest) {
      rest[key] = rest[key] ? words(rest[key]) : [];
    }
  }
  return {
    ...rest,
    options: valued || options
      ? mapped({ ...valued ? { [String(valued)]: "text" } : {}, ...options as Entry }, (role) => role)
      : undefined,
    variants: (variants as Entry[] | undefined)?.map(compileProgram),
    subcommands: subcommands ? mapped(subcommands, compileProgram) : undefined,
  };
}

function compilePrograms(): Entry {
  let entries = "\n";
  const indexOf = (value: unknown) => {
    // Text that is all ASCII loads faster.
    const json = JSON.stringify(value, withoutExamples).replaceAll("\uffff", "\\uffff");
    if (!entries.includes(`\n${json}\n`)) entries += `${json}\n`;
    return entries.indexOf(`\n${json}\n`) + 1;
  };
  const indexed = (pairs: [string, unknown][]) => {
    const twice = pairs.find(([name], n) => pairs.findIndex(([other]) => other === name) !== n);
    if (twice) throw new Error(`policies/ defines ${twice[0]} twice.`);
    return pairs.map(([name, value]) => ` ${name}=${indexOf(value)}`).join("") + " ";
  };
  const rules = readFolder("rules");
  const programsOf = (rule: Entry) =>
    [rule.match ?? []].flat().flatMap((match) => (match as Entry).program as string[]);
  const ruled = [...new Set(rules.flatMap(programsOf))];
  return {
    programs: indexed(
      readFolder("programs").flatMap((entry) =>
        words(entry.names).map((name): [string, unknown] => [name, compileProgram(entry)])
      ),
    ),
    rules: indexed(rules.map((rule) => [String(rule.id), rule])),
    rulesByProgram: indexed(
      ruled.map((name) => [name, rules.filter((rule) => programsOf(rule).includes(name)).map(({ id }) => id)]),
    ),
    entries,
  };
}

function compilePaths(): Entry {
  const table = readTable<{ lists: Record<string, string[]>; rules: Entry[] }>("paths.yaml");
  const lists = Object.entries(table.lists).map(([name, written]) => {
    const globs = written.flatMap((glob): string[] => braces(glob, { expand: true, keepEscaping: true }));
    return [
      name,
      globs.flatMap((glob) => [keyword(glob.replace(/^~/, "").replace(/^\*\*(?=\/[^*])/, "")), glob]).join("|"),
    ];
  });
  return { rules: JSON.stringify(table.rules, withoutExamples), lists: Object.fromEntries(lists) };
}

function write(name: string, table: unknown): void {
  Deno.writeTextFileSync(`build/policies/${name}.json`, JSON.stringify(table, withoutExamples));
}

Deno.mkdirSync("build/policies", { recursive: true });
for (const { name } of Deno.readDirSync("policies")) {
  if (name.endsWith(".yaml")) write(name.slice(0, -5), readTable(name));
}
write("programs", compilePrograms());
write("paths", compilePaths());
Deno.writeTextFileSync("build/version.json", JSON.stringify(JSON.parse(Deno.readTextFileSync("deno.json")).version));
