import { changePolicy } from "../../src/app/change-policy.ts";
import { peekPolicy, policyInForce } from "../../src/app/policy.ts";
import { hashPassword } from "../../src/auth/password.ts";
import { Database } from "../../src/store/sqlite.ts";
import { openStore } from "../../src/store/store.ts";
import { PASSWORD } from "./terminal.ts";

export const POLICIES = ".doberman/policies.yaml";
export const ROLE = ".doberman/role.yaml";
export const TEAM = "doberman.policy.yaml";
export const LEDGER = ".doberman/policies.db";

export const PERSON = { isPresent: () => true, confirm: () => true, askFactor: () => PASSWORD };
export const NOBODY = { isPresent: () => false };

const storedPassword = await hashPassword(PASSWORD);

/** A sandbox's repo as one user sees it, in this process. The user has a password. */
export function governed(box, { root = box.repo, home = box.home } = {}) {
  const configDir = `${home}/.config/doberman`;
  box.write({ [`${configDir}/password.hash`]: storedPassword });
  const workspace = () => openStore({ root, home, configDir, executable: "", tempDirs: [] });
  return {
    configDir,
    workspace,
    /** What a real call gets, with the warnings as one text. */
    async now() {
      const { policy, warnings, version } = await policyInForce(workspace());
      return { ...policy, version, said: warnings.join("\n") };
    },
    peek: (mode) => peekPolicy(workspace(), mode),
    set: (key, set, who = PERSON) => changePolicy(workspace(), [{ key, set }], who),
    sql(statement) {
      const db = new Database(`${root}/${LEDGER}`);
      try {
        db.exec(statement);
      } finally {
        db.close();
      }
    },
  };
}

/** Runs a plain tool such as `cp` in the sandbox's repo. */
export function tool(box, program, ...args) {
  const { success } = new Deno.Command(program, { args, cwd: box.repo, stderr: "inherit" }).outputSync();
  if (!success) throw new Error(`${program} failed`);
}
