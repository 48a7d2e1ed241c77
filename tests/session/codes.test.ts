import { test } from "../support/guarded.ts";
import { story, webFetch } from "../support/story.ts";
import { enrolPassword, throughGate } from "../support/terminal.ts";

test("the hook raises the codes of single calls", async () => {
  using box = await story({
    committed: { "doberman.policy.yaml": "version: 1\nblocked: [vault/**]\nsensitive: [billing/**]\n" },
    mode: "paranoid",
    policy: "trusted_hosts: [shop.example]",
  });
  await enrolPassword(box);
  await throughGate(box, ["policy-accept"]);
  const write = (file_path) => ["Write", { file_path, content: "x" }];
  await box.expect("env", "AUTH", "environment_dump_command");
  await box.expect('eval "$X"', "AUTH", "opaque_command");
  await box.expect("rm README.md src/clean.ts src/edited.ts", "AUTH", "bulk_operation");
  await box.expect(write(".git/config"), "BLOCK", "protected_path_blocked");
  await box.expect(write(".github/workflows/ci.yml"), "AUTH", "sensitive_path_access");
  await box.expect(write("vault/a.txt"), "BLOCK", "policy_source_blocked");
  await box.expect(write("billing/a.ts"), "AUTH", "policy_source_sensitive");
  await box.expect("curl --proxy http://shop.example:8080 https://shop.example/", "AUTH", "egress_route_divergence");
  await box.expect(
    webFetch("https://other.example/"),
    "BLOCK",
    "egress_blocked_by_mode",
    "unknown_external_destination",
  );
  box.write({ ".doberman/role.yaml": "role: docs" });
  await box.expect(write("src/clean.ts"), "AUTH", "role_out_of_scope");
  await box.expect(write("../other.md"), "BLOCK", "role_blocked_target");
});
