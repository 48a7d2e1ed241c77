import { existsSync } from "node:fs";

const CACHE = `${Deno.env.get("HOME")}/.cache/doberman-e2e`;

/** Installs pinned packages once, without their install scripts. Returns their node_modules folder. */
export async function npmPackages(name, specs) {
  const folder = `${CACHE}/${name}`;
  const stamp = `${folder}/installed.txt`;
  if (!existsSync(stamp) || Deno.readTextFileSync(stamp) !== specs.join("\n")) {
    Deno.mkdirSync(folder, { recursive: true });
    const args = [
      "install",
      "--prefix",
      folder,
      "--no-audit",
      "--no-fund",
      "--ignore-scripts",
      "--save-exact",
      ...specs,
    ];
    const { success, stderr } = await new Deno.Command("npm", { args }).output();
    if (!success) throw new Error(`npm install failed:\n${new TextDecoder().decode(stderr)}`);
    Deno.writeTextFileSync(stamp, specs.join("\n"));
  }
  return `${folder}/node_modules`;
}
