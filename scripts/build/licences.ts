import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "./run.ts";

interface Package {
  dependencies: string[];
  localPath: string;
}

const notice = (name: string, text: string) => `${name}\n${"=".repeat(name.length)}\n\n${text.trim()}\n`;

function licenceOf(id: string, { localPath }: Package): string {
  const files = readdirSync(localPath).filter((name) => /^(licen[cs]e|notice)/i.test(name));
  if (files.length === 0) fail(`${id} ships no licence file.`);
  return notice(id, files.map((name) => readFileSync(join(localPath, name), "utf8")).join("\n"));
}

/** For everything in the executable that is not ours: the runtime, SQLite and the bundled packages. */
export async function thirdPartyLicences(): Promise<string> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", "--json", "main.ts"] }).output();
  const { modules, npmPackages }: { modules: { npmPackage?: string }[]; npmPackages: Record<string, Package> } = JSON
    .parse(new TextDecoder().decode(stdout));
  const bundled = new Set(modules.flatMap(({ npmPackage: id }) => id && !id.startsWith("@types/") ? [id] : []));
  for (const id of bundled) npmPackages[id].dependencies.forEach((dependency) => bundled.add(dependency));
  const parts = "The runtime holds V8 and Rust crates, whose notices come with the source of Deno.";
  return [
    notice("Deno", `${readFileSync("scripts/build/deno-licence.txt", "utf8")}\n${parts}`),
    notice("SQLite", "Carried by Linux builds. SQLite is in the public domain."),
    ...[...bundled].sort().map((id) => licenceOf(id, npmPackages[id])),
  ].join("\n");
}
