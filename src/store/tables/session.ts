export const SESSION_TABLES = `
CREATE TABLE sessions (id TEXT PRIMARY KEY, seen_at INTEGER, secret INTEGER, untrusted INTEGER, injected INTEGER,
  staged INTEGER) WITHOUT ROWID;
CREATE TABLE marks (session TEXT, kind TEXT, print TEXT, size INTEGER, at INTEGER,
  PRIMARY KEY (session, kind, print)) WITHOUT ROWID`;

export const BASELINE_TABLE = `
CREATE TABLE baselines (role TEXT, trait TEXT, count INTEGER, seen_at INTEGER, PRIMARY KEY (role, trait)) WITHOUT ROWID`;
