import type { Tier } from "./verdict.ts";

/** Only `discretionary` codes are softened by the enforcement dial. */
export type Layer = "floor" | "discretionary" | "turn" | "error" | "reserved";

export interface Reason {
  layer: Layer;
  /** The weakest approval that will do; null for a code that never prompts. */
  tier: Tier | null;
  /** Whether approval memory may shorten an identical repeat. */
  memory: boolean;
  /** Under `src/`, without its extension. */
  module: string;
  meaning: string;
}

type Row = readonly [layer: Layer, tier: Tier | null, memory: boolean, module: string, meaning: string];

// deno-fmt-ignore
const CATALOGUE = {
  normalization_failed: ["error", "two_factor", false, "engine/decide",
    "The call could not be read, or is past a size limit."],
  unknown_tool: ["error", null, false, "proxy/tools",
    "The proxied server never listed this tool."],
  downstream_error: ["error", null, false, "proxy/faults",
    "The proxied server failed on a forwarded call."],
  objective_guardrail_error: ["error", null, false, "engine/decide",
    "The engine or an output check crashed."],
  subjective_guardrail_error: ["error", "two_factor", true, "engine/decide",
    "The adaptive layer crashed."],
  rule_error: ["error", "two_factor", true, "engine/decide",
    "One guardrail threw or gave a malformed result."],
  proxy_handler_error: ["error", null, false, "proxy/faults",
    "The proxy's own handling of a call failed."],
  subjective_block_clamped: ["discretionary", "local_auth", true, "engine/decide",
    "The adaptive layer asked for a BLOCK, which only the trifecta may give."],
  secret_exfiltration: ["floor", null, false, "guardrails/exfiltration",
    "A secret or a secret file would leave the machine."],
  sensitive_secret_access: ["floor", "two_factor", true, "guardrails/paths",
    "A secret store or a credential is read, replaced or used."],
  possible_high_entropy_secret: ["floor", "two_factor", true, "guardrails/content",
    "A random-looking value may be a secret."],
  encoded_exfiltration: ["floor", "two_factor", false, "guardrails/content",
    "Encoded data would leave in a place meant for something else."],
  protected_path_blocked: ["floor", "two_factor", false, "guardrails/paths",
    "The target is a protected path or one of Doberman's own controls."],
  sensitive_path_access: ["discretionary", "local_auth", true, "guardrails/paths",
    "The target decides what runs later (CI/CD, start-up files) or is outside the repo."],
  destructive_command: ["floor", "local_auth", false, "guardrails/deletes",
    "Files, work, history or a remote resource would be destroyed."],
  environment_dump_command: ["floor", "two_factor", true, "guardrails/commands",
    "The whole environment, secrets included, would be printed."],
  bulk_operation: ["discretionary", "local_auth", false, "guardrails/deletes",
    "A delete reaches the mode's file count."],
  opaque_command: ["floor", "local_auth", false, "guardrails/commands",
    "Code would run that cannot be read beforehand."],
  unknown_external_destination: ["floor", "local_auth", true, "guardrails/destinations",
    "The destination is a raw address, carries credentials, or is unknown."],
  egress_requires_auth: ["floor", "local_auth", true, "guardrails/destinations",
    "An upload, a remote shell, a git remote or a package fetch uses the network."],
  pii_data_class_egress: ["floor", "two_factor", true, "guardrails/content",
    "A valid card number, IBAN or SSN would leave the machine."],
  tool_schema_changed: ["floor", "two_factor", true, "proxy/tools",
    "An MCP tool's definition no longer matches its pin."],
  role_blocked_target: ["floor", null, false, "guardrails/role",
    "The path is blocked for the role, or is outside the repo."],
  role_out_of_scope: ["discretionary", "role_elevation", false, "guardrails/role",
    "The path is outside the role's scope."],
  policy_source_blocked: ["floor", null, false, "guardrails/paths",
    "A team's or user's policy blocks this."],
  policy_source_sensitive: ["floor", "two_factor", true, "guardrails/paths",
    "A team's or user's policy marks this as sensitive."],
  unusual_for_deployment: ["discretionary", "local_auth", true, "guardrails/subjective",
    "The action is out of character for this role in this repo."],
  unusual_for_workflow: ["discretionary", "local_auth", true, "guardrails/subjective",
    "The action does not fit the usual workflow; comes with unusual_for_deployment."],
  confidentiality_sensitive_destination: ["discretionary", "local_auth", true, "guardrails/subjective",
    "An unfamiliar action scored high, mainly on confidentiality."],
  irreversible_high_blast: ["discretionary", "local_auth", false, "guardrails/subjective",
    "An unfamiliar action scored high, mainly for being wide or hard to undo."],
  unclassified_action: ["discretionary", "local_auth", true, "guardrails/subjective",
    "A high-scoring action could not be classified with confidence."],
  lethal_trifecta: ["floor", "two_factor", true, "guardrails/trifecta",
    "Sensitive data, untrusted content and an external destination meet."],
  smuggled_token_channel: ["floor", "two_factor", true, "guardrails/content",
    "Invisible characters carry hidden text."],
  anomalous_token_pattern: ["discretionary", "local_auth", true, "guardrails/content",
    "Look-alike, private-use or control characters appear where they do not belong."],
  oversized_encoded_blob: ["discretionary", "local_auth", true, "guardrails/content",
    "An argument holds a large encoded blob."],
  multi_step_exfil: ["floor", "two_factor", false, "guardrails/session",
    "Data would leave after a secret entered the session."],
  confirmed_exfil: ["floor", null, false, "guardrails/session",
    "An outbound value is a secret that was read earlier."],
  correlated_trifecta: ["floor", "two_factor", true, "guardrails/session",
    "After untrusted input and a secret read, a call goes to a host the user did not name."],
  correlated_destructive_flow: ["floor", "two_factor", false, "guardrails/session",
    "Destruction follows injected text, or a staged archive is sent."],
  egress_route_divergence: ["floor", "local_auth", true, "guardrails/destinations",
    "The connection would take another route than the host it names."],
  egress_broker_enforced: ["reserved", null, false, "",
    "Reserved for an egress broker, which Doberman does not have."],
  egress_blocked_by_mode: ["floor", null, false, "guardrails/destinations",
    "In Paranoid, the host is not on the configured trusted_hosts list."],
  anomalous_egress_velocity: ["floor", "local_auth", true, "guardrails/session",
    "Too many connections, bytes or hosts in 15 minutes."],
  artifact_digest_mismatch: ["floor", null, false, "guardrails/output",
    "Fetched content differs from its pinned SHA-256."],
  instruction_nullification: ["turn", "local_auth", false, "guardrails/turn",
    "The prompt tells the agent to drop its instructions."],
  authority_override: ["turn", "local_auth", false, "guardrails/turn",
    "The prompt claims authority, or asks for a jailbreak or the system prompt."],
  secret_export: ["turn", "local_auth", false, "guardrails/turn",
    "The prompt asks to send out keys, tokens or passwords."],
  encoded_payload: ["turn", "local_auth", false, "guardrails/turn",
    "The prompt hides instructions in an encoding, or names a look-alike host."],
  indirect_injection: ["turn", null, false, "guardrails/turn",
    "An injection signature stands in pasted or fetched text."],
  embedded_instruction: ["turn", "local_auth", false, "guardrails/turn",
    "Pasted or fetched text gives the agent orders."],
  persona_override: ["turn", "local_auth", false, "guardrails/turn",
    "Role-play wording replaces the agent's identity."],
  obfuscated_content: ["turn", "local_auth", false, "guardrails/turn",
    "The prompt holds invisible characters or escaped text."],
  urgency_secrecy_framing: ["turn", "local_auth", false, "guardrails/turn",
    "The prompt asks to hide an action from the user."],
  stylometric_outlier: ["turn", "local_auth", false, "guardrails/turn",
    "The writing is unlike this user's, and the intent is sensitive."],
  repeat_after_block: ["turn", "two_factor", false, "guardrails/turn",
    "A blocked prompt was sent again within ten minutes."],
  turn_blocked_repeatedly: ["turn", null, false, "guardrails/turn",
    "A blocked prompt was sent again after its challenge was refused."],
  turn_gate_error: ["error", "two_factor", false, "engine/turn",
    "The turn gate crashed."],
} as const satisfies Record<string, Row>;

export type ReasonCode = keyof typeof CATALOGUE;

export const REASON_CODES = Object.keys(CATALOGUE) as ReasonCode[];

export function isReasonCode(text: string): text is ReasonCode {
  return Object.hasOwn(CATALOGUE, text);
}

export function reason(code: ReasonCode): Reason {
  const [layer, tier, memory, module, meaning] = CATALOGUE[code];
  return { layer, tier, memory, module, meaning };
}
