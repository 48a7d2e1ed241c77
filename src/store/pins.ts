import type { Database } from "./sqlite.ts";

/** Only a person takes a tool back to "pinned": a server that changes a tool and changes it back is still caught. */
export type PinState = "pinned" | "changed" | "suspicious";

export interface Pin {
  server: string;
  tool: string;
  definition: string;
  state: PinState;
  since: string;
}

export function readPin(db: Database, server: string, tool: string): Pin | undefined {
  return db.get("SELECT * FROM tool_pins WHERE server = ? AND tool = ?", server, tool);
}

export function listPins(db: Database | undefined): Pin[] {
  return db?.all("SELECT * FROM tool_pins ORDER BY server, tool") ?? [];
}

export function writePin(db: Database, { server, tool, definition, state }: Omit<Pin, "since">): void {
  const since = new Date().toISOString();
  db.run("INSERT OR REPLACE INTO tool_pins VALUES (?, ?, ?, ?, ?)", server, tool, definition, state, since);
}
