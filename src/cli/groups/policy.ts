import { DIMENSIONS, ENFORCEMENTS, TONES } from "../../core/policy.ts";
import { MODES } from "../../core/verdict.ts";
import { type Command, type Handler, JSON_OPTION } from "../command.ts";

const dials = () => import("../commands/dials.ts");
const trust = () => import("../commands/trust.ts");
const history = () => import("../commands/policy-history.ts");
const factors = () => import("../commands/factors.ts");

/** Loads one handler of a module, and gives it what a write to the ledger or a lockout needs. */
function run<K extends string>(module: () => Promise<Record<NoInfer<K>, Handler>>, handler: K) {
  return { needs: ["write", "ffi"], load: async () => (await module())[handler] } as const;
}

const CHANGE = { reason: { value: "TEXT", help: "Why, for the ledger" }, ...JSON_OPTION };
const EXCEPTION = {
  rule: { value: "ID", help: "The rule to except (default: those that ask about it now)" },
  ...CHANGE,
};
const REPLACE = { force: { help: "Replace the one that is enrolled" } };
const WITH_GIT = ["write", "ffi", "run"] as const;

export const POLICY: readonly Command[] = [
  {
    name: "mode",
    summary: "Show or set the strictness mode",
    operands: "[MODE]",
    choices: MODES,
    options: CHANGE,
    examples: ["doberman mode", "doberman mode strict"],
    ...run(dials, "mode"),
  },
  {
    name: "enforcement",
    summary: "Show or set whether discretionary verdicts are acted on",
    operands: "[STATE]",
    choices: ENFORCEMENTS,
    options: CHANGE,
    examples: ["doberman enforcement monitor --reason 'first week'"],
    ...run(dials, "enforcement"),
  },
  {
    name: "prefs",
    summary: "Show the adaptive layer's weights, or set one from 0 to 1",
    operands: "[DIMENSION] [VALUE]",
    choices: DIMENSIONS,
    options: CHANGE,
    examples: ["doberman prefs confidentiality 0.8"],
    ...run(dials, "prefs"),
  },
  { name: "role", summary: "Show the role in force", options: JSON_OPTION, ...run(dials, "role") },
  {
    name: "role enable-default",
    summary: "Use the built-in coding role where there is no role.yaml",
    options: CHANGE,
    ...run(dials, "enableDefaultRole"),
  },
  {
    name: "role disable-default",
    summary: "Stop using the built-in coding role",
    options: CHANGE,
    ...run(dials, "disableDefaultRole"),
  },
  {
    name: "approvals ttl",
    summary: "Show or set how long an approval is remembered, 0 to 900 seconds",
    operands: "[SECONDS]",
    options: CHANGE,
    examples: ["doberman approvals ttl 0"],
    ...run(dials, "approvalsTtl"),
  },
  {
    name: "message-tone",
    summary: "Show or set the wording of prompts",
    operands: "[TONE]",
    choices: TONES,
    options: CHANGE,
    ...run(dials, "messageTone"),
  },
  {
    name: "egress-velocity",
    summary: "Show the limits on outbound traffic in 15 minutes, or set one",
    operands: "[LIMIT] [VALUE]",
    choices: ["burst", "volume_bytes", "fanout"],
    options: CHANGE,
    examples: ["doberman egress-velocity fanout 5"],
    ...run(dials, "egressVelocity"),
  },
  {
    name: "trust host",
    summary: "Trust a host and its subdomains",
    operands: "HOST",
    options: CHANGE,
    examples: ["doberman trust host api.example.com"],
    ...run(trust, "host"),
  },
  {
    name: "trust remote",
    summary: "Stop asking about push, pull and fetch with one git remote",
    operands: "REMOTE",
    options: CHANGE,
    examples: ["doberman trust remote origin"],
    ...run(trust, "remote"),
    needs: WITH_GIT,
  },
  {
    name: "trust path",
    summary: "Stop one rule from asking about a path",
    operands: "PATTERN",
    options: EXCEPTION,
    examples: ["doberman trust path .github/workflows/docs.yml"],
    ...run(trust, "path"),
    needs: WITH_GIT,
  },
  {
    name: "trust command",
    summary: "Stop one rule from asking about an exact command",
    operands: "-- COMMAND...",
    options: EXCEPTION,
    examples: ["doberman trust command -- 'ssh staging uptime'"],
    ...run(trust, "command"),
    needs: WITH_GIT,
  },
  { name: "trust list", summary: "List what is trusted", options: JSON_OPTION, ...run(trust, "list") },
  {
    name: "trust remove",
    summary: "Take back a trusted host, remote, path or command",
    operands: "ENTRY...",
    options: CHANGE,
    examples: ["doberman trust remove api.example.com"],
    ...run(trust, "remove"),
    needs: WITH_GIT,
  },
  {
    name: "policy-accept",
    summary: "Accept policy files that are weaker than the policy in force",
    options: CHANGE,
    ...run(dials, "accept"),
  },
  {
    name: "policy-history",
    summary: "List every attempt to change the policy, newest first",
    options: { last: { short: "n", value: "N", help: "How many rows (default: 20)" }, ...JSON_OPTION },
    ...run(history, "history"),
  },
  {
    name: "policy-versions",
    summary: "List, show or verify the recorded policy versions",
    options: {
      show: { value: "VERSION", help: "Print one version, named by 8 or more of its hex digits" },
      verify: { help: "Exit 1 unless the policy on disk is the last recorded one" },
      ...JSON_OPTION,
    },
    examples: ["doberman policy-versions --verify"],
    ...run(history, "versions"),
  },
  {
    name: "policy-test",
    summary: "Check the policy files, and judge the examples of your own rules",
    options: JSON_OPTION,
    ...run(() => import("../commands/policy-test.ts"), "policyTest"),
    needs: ["ffi", "run"],
  },
  { name: "password set", summary: "Set the Doberman password", options: REPLACE, ...run(factors, "passwordSet") },
  { name: "2fa setup", summary: "Enrol an authenticator app", options: REPLACE, ...run(factors, "totpSetup") },
  { name: "2fa remove", summary: "Remove the authenticator, with its code", ...run(factors, "totpRemove") },
  {
    name: "2fa reset-lockout",
    summary: "End the authenticator's lockout, with the password",
    ...run(factors, "totpResetLockout"),
  },
  { name: "2fa methods", summary: "Show which factors are enrolled", options: JSON_OPTION, ...run(factors, "methods") },
];
