/** Builds an archive and its checksum for each target named, or for this machine. */
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { VERSION } from "../src/core/version.ts";
import { bundle } from "./build/bundle.ts";
import { compile, executableName } from "./build/executable.ts";
import { thirdPartyLicences } from "./build/licences.ts";
import { fail, run } from "./build/run.ts";
import { writeSqliteLibrary } from "./build/sqlite-library.ts";

const { values: { out, "allow-fallback-runtime": allowFallback }, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    "out": { type: "string", default: "dist/release" },
    "allow-fallback-runtime": { type: "boolean", default: false },
  },
});

for (const target of positionals.length ? positionals : [Deno.build.target]) {
  if (target.includes("linux") && target !== Deno.build.target) {
    fail(`Build ${target} on such a machine: the executable carries that machine's SQLite.`);
  }
  const name = `doberman-${VERSION}-${target}`;
  const [folder, archive] = [join(out, name), `${name}.tar.gz`];
  writeSqliteLibrary(target);
  await compile(await bundle(), join(folder, executableName(target)), { target, allowFallback });
  copyFileSync("LICENSE", join(folder, "LICENSE"));
  writeFileSync(join(folder, "THIRD-PARTY-LICENSES"), await thirdPartyLicences());
  await run("tar", ["-czf", archive, name], { cwd: out });
  rmSync(folder, { recursive: true });

  const checksum = createHash("sha256").update(readFileSync(join(out, archive))).digest("hex");
  writeFileSync(join(out, `${archive}.sha256`), `${checksum}  ${archive}\n`);
  console.log(join(out, archive));
}
copyFileSync("install.sh", join(out, "install.sh"));
