/** Compiles `policies/NAME.yaml` to `build/policies/NAME.json`, so that a hook parses no YAML. */
import { parse } from "yaml";

const withoutExamples = (key: string, value: unknown) => key === "stop" || key === "pass" ? undefined : value;

Deno.mkdirSync("build/policies", { recursive: true });
for (const { name, isFile } of Deno.readDirSync("policies")) {
  if (!isFile) continue;
  const table = parse(Deno.readTextFileSync(`policies/${name}`));
  Deno.writeTextFileSync(`build/policies/${name.replace(/yaml$/, "json")}`, JSON.stringify(table, withoutExamples));
}
