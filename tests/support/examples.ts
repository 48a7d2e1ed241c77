import { parse } from "yaml";

const policies = `${import.meta.dirname}/../../policies`;
const table = (path) => parse(Deno.readTextFileSync(`${policies}/${path}`), { merge: true });
const folder = (name) =>
  [...Deno.readDirSync(`${policies}/${name}`)].map((file) => file.name).sort().flatMap((file) =>
    table(`${name}/${file}`)
  );
const asCommand = (query) => `psql <<'SQL'\n${query}\nSQL`;

export const PROGRAMS = folder("programs");
export const RULES = [
  ...folder("rules"),
  ...table("paths.yaml").rules,
  ...table("queries.yaml").map(({ stop, pass }) => ({
    id: "database.destroy",
    stop: stop.map(asCommand),
    pass: pass.map(asCommand),
  })),
];

export const STOP_EXAMPLES = [...PROGRAMS, ...RULES].flatMap((entry) => entry.stop ?? []);
export const PASS_EXAMPLES = [...PROGRAMS, ...RULES].flatMap((entry) => entry.pass ?? []);
