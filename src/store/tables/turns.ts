export const TURN_TABLES = `
CREATE TABLE blocked_turns (fingerprint TEXT, decision_id INTEGER, expires INTEGER NOT NULL);
CREATE TABLE turn_styles (id INTEGER PRIMARY KEY, style TEXT NOT NULL)`;
