import { HOOK_TABLES } from "./tables/hooks.ts";
import { APPROVAL_TABLES } from "./tables/approvals.ts";
import { LOG_TABLES } from "./tables/log.ts";
import { BASELINE_TABLE, SESSION_TABLES } from "./tables/session.ts";
import { TURN_TABLES } from "./tables/turns.ts";
import { PIN_TABLES } from "./tables/pins.ts";

/** The tables of doberman.db. */
export const SCHEMA: string = [
  HOOK_TABLES,
  LOG_TABLES,
  APPROVAL_TABLES,
  SESSION_TABLES,
  BASELINE_TABLE,
  TURN_TABLES,
  PIN_TABLES,
].join(";");
