export const APPROVAL_TABLES = `
CREATE TABLE calls (
  session TEXT, call_id TEXT, print TEXT, at INTEGER, decision_id INTEGER, entrances TEXT, stopped INTEGER, offer TEXT,
  PRIMARY KEY (session, call_id, print)
) WITHOUT ROWID;
CREATE TABLE grants (id TEXT, kind TEXT, subject TEXT, terms TEXT, mac TEXT, used_by INTEGER);
CREATE TABLE listeners (id TEXT PRIMARY KEY, beat INTEGER) WITHOUT ROWID`;
