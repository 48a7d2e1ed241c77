/** `definition` is the fingerprint of what the server last listed; it is trusted while `state` is "pinned". */
export const PIN_TABLES = `
CREATE TABLE tool_pins (
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  definition TEXT NOT NULL,
  state TEXT NOT NULL,
  since TEXT NOT NULL,
  PRIMARY KEY (server, tool)
) WITHOUT ROWID`;
