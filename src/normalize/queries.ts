import queries from "../../build/policies/queries.json" with { type: "json" };
import { ruleNamed } from "../policy/programs.ts";
import { UNKNOWN } from "../shell/value.ts";
import type { Recorder } from "./recorder.ts";

/** Strings and comments. MySQL runs a comment that opens with `!`, and an option is not a comment. */
const INERT =
  /\$\$[^]*?(?:\$\$|$)|'(?:[^']|'')*(?:'|$)|"[^"]*(?:"|$)|`[^`]*(?:`|$)|(?:(?<=^|\n)--|--\s).*|\/\*(?!!)[^]*?(?:\*\/|$)/g;

const DESTRUCTIVE = queries.map(({ pattern }) => new RegExp(pattern, "i"));

/** SQL, Redis, Mongo, Cypher or GraphQL: judged by its statements, never by the words in its strings. */
export function recordQuery(query: string, out: Recorder): void {
  // The body of a DO block is code, though quoted like a string.
  const bare = query.replace(/\bdo\s+\$\$\s*(begin)?([^]*?)\$\$/gi, ";$2").replace(
    INERT,
    (inert) => /^['"`$]/.test(inert) ? "x" : " ",
  );
  const statements = bare.replaceAll(UNKNOWN, "x").split(";")
    .map((statement) =>
      statement.slice(0, 20_000).replace(/\s+/g, (space) => space.includes("\n") ? "\n" : " ").trim()
    );
  if (statements.some((statement) => DESTRUCTIVE.some((pattern) => pattern.test(statement)))) {
    out.rule(ruleNamed("database.destroy"));
  }
}
