/** Runs the tests that need real clients. Each installs its pinned packages from npm on first use. */
import { conclude, runTests, testFiles } from "./build/suite.ts";

conclude([await runTests(testFiles("tests/e2e"), { flags: Deno.args })]);
