import { openWorkspace } from "../../app/workspace.ts";
import { UsageError } from "../../core/errors.ts";
import { plural } from "../../core/text.ts";
import { pruneDecisions } from "../../store/log.ts";
import { emptyWal } from "../../store/open.ts";
import type { Handler } from "../command.ts";
import { countOption } from "../options.ts";
import { print, printJson } from "../output.ts";

export const prune: Handler = async ({ options, path }) => {
  const [days, maxRows] = [countOption(options, "older-than-days"), countOption(options, "max-rows")];
  if (days === undefined && maxRows === undefined) throw new UsageError("Give --older-than-days, --max-rows or both.");
  const db = (await openWorkspace(path)).existingDb;
  const deleted = db ? pruneDecisions(db, { olderThanMs: days && days * 86_400_000, maxRows }) : 0;
  if (db) emptyWal(db);
  if (options.json) printJson({ version: 1, deleted });
  else print(`Deleted ${plural(deleted, "row")} from the decision log.`);
};
