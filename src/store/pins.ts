import type { Database } from "./sqlite.ts";

/** Only a person takes a tool back to "pinned": a server that changes a tool and changes it back is still caught. */
export type PinState = "pinned" | "changed" | "suspicious";

export interface Pin {
  server: string;
  tool: string;
  /** The fingerprint of what the server last listed. */
  definition: string;
  state: PinState;
  since: string;
  /** The definition itself, encrypted, and only while it waits for a person. */
  sealed: string | null;
}

export function readPin(db: Database, server: string, tool: string): Pin | undefined {
  return db.get("SELECT * FROM tool_pins WHERE server = ? AND tool = ?", server, tool);
}

export function listPins(db: Database | undefined): Pin[] {
  return db?.all("SELECT * FROM tool_pins ORDER BY server, tool") ?? [];
}

export function writePin(db: Database, { server, tool, definition, state, sealed }: Omit<Pin, "since">): void {
  const row = [server, tool, definition, state, new Date().toISOString(), state === "pinned" ? null : sealed];
  db.run("INSERT OR REPLACE INTO tool_pins VALUES (?, ?, ?, ?, ?, ?)", ...row);
}
