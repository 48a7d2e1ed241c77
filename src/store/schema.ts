export const BASELINE_TABLE = `
CREATE TABLE baselines (role TEXT, trait TEXT, count INTEGER, seen_at INTEGER, PRIMARY KEY (role, trait)) WITHOUT ROWID`;

/** The tables of doberman.db. */
export const SCHEMA = `
CREATE TABLE decisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, ts INTEGER NOT NULL, action_id TEXT, entrance TEXT, session_id TEXT,
  entity_id TEXT, agent_role TEXT, action_type TEXT NOT NULL, target_path_class TEXT, source_context TEXT,
  risk TEXT NOT NULL, final_verdict TEXT NOT NULL, enforced_verdict TEXT NOT NULL, decided_layer TEXT,
  reason_codes TEXT NOT NULL, rules TEXT NOT NULL, auth_required TEXT, auth_result TEXT, auth_path TEXT,
  human_confirmed INTEGER, elevation_id TEXT, policy_version TEXT
);
CREATE INDEX stops ON decisions (id) WHERE final_verdict != 'PASS';
CREATE TABLE hourly_totals (hour INTEGER PRIMARY KEY, PASS INTEGER, AUTH INTEGER, BLOCK INTEGER);
CREATE TABLE calls (
  session TEXT, call_id TEXT, print TEXT, at INTEGER, decision_id INTEGER, routes TEXT, stopped INTEGER, offer TEXT,
  PRIMARY KEY (session, call_id, print)
) WITHOUT ROWID;
CREATE TABLE listeners (id TEXT PRIMARY KEY, beat INTEGER) WITHOUT ROWID;
CREATE TABLE sessions (id TEXT PRIMARY KEY, seen_at INTEGER, secret INTEGER, untrusted INTEGER, injected INTEGER,
  staged INTEGER) WITHOUT ROWID;
CREATE TABLE marks (session TEXT, kind TEXT, print TEXT, size INTEGER, at INTEGER,
  PRIMARY KEY (session, kind, print)) WITHOUT ROWID;
CREATE TABLE blocked_turns (fingerprint TEXT, decision_id INTEGER, expires INTEGER NOT NULL);
CREATE TABLE turn_styles (id INTEGER PRIMARY KEY, style TEXT NOT NULL);
-- Fingerprints of the other hooks that Claude Code sessions have started with.
CREATE TABLE known_hooks (fingerprint TEXT PRIMARY KEY) WITHOUT ROWID;
-- "definition" is the fingerprint of what the server last listed; it is trusted while "state" is "pinned".
CREATE TABLE tool_pins (
  server TEXT NOT NULL, tool TEXT NOT NULL, definition TEXT NOT NULL, state TEXT NOT NULL, since TEXT NOT NULL,
  sealed TEXT, PRIMARY KEY (server, tool)
) WITHOUT ROWID;
${BASELINE_TABLE}`;
