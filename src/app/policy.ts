import type { Mode } from "../core/verdict.ts";
import { type PolicyInForce, readAnchor } from "../store/anchor.ts";
import { sha256 } from "../store/digest.ts";
import { previewPolicy } from "./assess-policy.ts";
import { ledgerStamp, readPolicyTexts } from "./policy-files.ts";
import { followFiles } from "./record-policy.ts";
import type { Workspace } from "./workspace.ts";

/** The last answer, as long as no policy file and no ledger row has changed since it was worked out. */
async function unchanged(workspace: Workspace): Promise<PolicyInForce | undefined> {
  const anchor = readAnchor(workspace, await sha256(workspace.place.root));
  if (!anchor || Date.now() >= (anchor.claimed.until ?? Infinity)) return undefined;
  const inputs = [readPolicyTexts(workspace, anchor.claimed.main), ledgerStamp(workspace)];
  return await anchor.isCurrent(inputs) ? anchor.claimed.inForce : undefined;
}

/** For every real call. What is new in the files is recorded, so that a stricter policy cannot be taken back. */
export async function policyInForce(workspace: Workspace): Promise<PolicyInForce> {
  const current = () => unchanged(workspace);
  return await current() ?? followFiles(workspace, current);
}

/** The same answer, with nothing written or created. `mode` asks what the policy would be in another mode. */
export async function peekPolicy(workspace: Workspace, mode?: Mode): Promise<PolicyInForce> {
  return !mode && await unchanged(workspace) || previewPolicy(workspace, mode);
}
