import { LOG_TABLES } from "./tables/log.ts";

/** The tables of doberman.db. */
export const SCHEMA: string = [
  LOG_TABLES,
].join(";");
