export const LOG_TABLES = `
CREATE TABLE decisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, ts INTEGER NOT NULL, action_id TEXT, entrance TEXT, session_id TEXT,
  entity_id TEXT, agent_role TEXT, action_type TEXT NOT NULL, target_path_class TEXT, source_context TEXT,
  risk TEXT NOT NULL, final_verdict TEXT NOT NULL, enforced_verdict TEXT NOT NULL, decided_layer TEXT,
  reason_codes TEXT NOT NULL, rules TEXT NOT NULL, auth_required TEXT, auth_result TEXT, auth_path TEXT,
  human_confirmed INTEGER, elevation_id TEXT, policy_version TEXT
);
CREATE INDEX stops ON decisions (id) WHERE final_verdict != 'PASS';
CREATE TABLE hourly_totals (hour INTEGER PRIMARY KEY, PASS INTEGER, AUTH INTEGER, BLOCK INTEGER)`;
