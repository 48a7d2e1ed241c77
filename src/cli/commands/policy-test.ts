import { POLICY_FILES, readPolicyTexts } from "../../app/policy-files.ts";
import { peekPolicy } from "../../app/policy.ts";
import { openWorkspace } from "../../app/workspace.ts";
import { openWorld } from "../../app/world.ts";
import { plural, printable } from "../../core/text.ts";
import { decide } from "../../engine/decide.ts";
import { readDocument } from "../../policy/document.ts";
import { EXAMPLES } from "../../policy/schema.ts";
import type { Handler } from "../command.ts";
import { print, printJson, warn } from "../output.ts";

/** Judges, and never runs, the examples of the repo's own command rules. */
export const policyTest: Handler = async ({ path, options }) => {
  const workspace = await openWorkspace(path);
  const text = readPolicyTexts(workspace).policies;
  const { commands } = readDocument(POLICY_FILES.policies, typeof text === "string" ? text : "", EXAMPLES);
  const { policy, warnings } = await peekPolicy(workspace);
  const situation = { world: openWorld(path), policy, now: Date.now() };
  const examples = commands.flatMap((rule) =>
    (["stop", "pass"] as const).flatMap((should) => rule[should].map((command) => ({ rule: rule.id, should, command })))
  );
  const failed = [];
  for (const example of examples) {
    const call = { tool: "Bash", input: { command: example.command }, cwd: workspace.place.root };
    const { decision } = await decide(call, situation);
    if (decision.rules.includes(example.rule) !== (example.should === "stop")) failed.push(example);
  }
  if (options.json) printJson({ examples: examples.length, failed });
  else {
    for (const { rule, should, command } of failed) print(printable(`${rule} should ${should}: ${command}`));
    if (examples.length > 0) print(`${plural(examples.length, "example")}, ${failed.length} failed.`);
    else if (warnings.length === 0) print("The policy files are in order. They hold no examples to judge.");
  }
  warn(warnings);
  return failed.length + warnings.length > 0 ? 1 : 0;
};
