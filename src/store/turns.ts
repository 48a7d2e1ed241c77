import type { TurnContext, TurnObject } from "../core/turn.ts";
import type { Database } from "./sqlite.ts";

const BLOCK_REMEMBERED_MS = 600_000;
const STYLES_KEPT = 300;

export function recallTurns(db: Database, turn: TurnObject, now: number): TurnContext {
  const attempts = db.all<{ auth_result: string | null }>(
    `SELECT auth_result FROM blocked_turns LEFT JOIN decisions ON decisions.id = decision_id
     WHERE fingerprint = ? AND expires > ?`,
    turn.fingerprint,
    now,
  );
  const refused = attempts.some(({ auth_result }) => auth_result === "denied");
  const styles = turn.apparentIntent === "benign" ? [] : db.all<{ style: string }>("SELECT style FROM turn_styles");
  return {
    earlier: refused ? "refused" : attempts.length > 0 ? "blocked" : undefined,
    styles: styles.map(({ style }) => JSON.parse(style)),
  };
}

/** Later attempts end when the first block does. */
export function rememberAttempt(db: Database, { fingerprint }: TurnObject, decisionId: number, now: number): void {
  db.run("DELETE FROM blocked_turns WHERE expires <= ?", now);
  db.run(
    "INSERT INTO blocked_turns SELECT ?1, ?2, coalesce(min(expires), ?3) FROM blocked_turns WHERE fingerprint = ?1",
    fingerprint,
    decisionId,
    now + BLOCK_REMEMBERED_MS,
  );
}

export function rememberStyle(db: Database, { style }: TurnObject): void {
  db.run("INSERT INTO turn_styles (style) VALUES (?)", JSON.stringify(style));
  db.run("DELETE FROM turn_styles WHERE id <= last_insert_rowid() - ?", STYLES_KEPT);
}
