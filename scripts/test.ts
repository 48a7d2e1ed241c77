/** Runs the tests on the executable, then those that start it again on the same program under current Deno. */
import { join } from "node:path";
import { conclude, runTests, testFiles } from "./build/suite.ts";
import { LAUNCHER } from "./compile.ts";

async function startsDoberman(file: string): Promise<boolean> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", file] }).output();
  return new TextDecoder().decode(stdout).includes("support/sandbox.ts");
}

const files = (Deno.args.length ? Deno.args : ["tests"]).flatMap(testFiles)
  .filter((file) => !file.startsWith(join("tests", "e2e")));
const tallies = [await runTests(files)];

const again = [];
for (const file of files) if (await startsDoberman(file)) again.push(file);
if (again.length) {
  console.log(`Again, with the program under Deno ${Deno.version.deno}:`);
  tallies.push(await runTests(again, { env: { DOBERMAN_UNDER_TEST: LAUNCHER } }));
}
conclude(tallies);
