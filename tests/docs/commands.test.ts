import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DOBERMAN, sandbox } from "../support/sandbox.ts";

const PROJECT = resolve(import.meta.dirname, "../..");
const PAGES = [...readdirSync(PROJECT), ...readdirSync(`${PROJECT}/docs`).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"));
const FENCED = /^ *```(\w*)\n(.*?)^ *```/gms;

const KEEPS_RUNNING = /^doberman (dash|log .*--follow)\b/;
/** It takes a person; or it undoes something that took one. */
const REFUSAL = /^error: .*(terminal|`doberman trust list`)/m;

const read = (page) => readFileSync(resolve(PROJECT, page), "utf8");
const prose = (page) => read(page).replace(FENCED, "");

function commandsOf(page) {
  return [...read(page).matchAll(FENCED)].filter(([, language]) => language === "sh")
    .flatMap(([, , block]) => block.split("\n").map((line) => line.trim()))
    .filter((line) => /(^|\| )doberman( |$)/.test(line));
}

/** A home that has what the pages take for granted: Claude Code, a past session, an MCP server and a logged call. */
async function readersHome() {
  const call = { type: "tool_use", id: "t1", name: "Bash", input: { command: "git push" } };
  const box = sandbox({
    uncommitted: {
      ".mcp.json": JSON.stringify({ mcpServers: { files: { command: "npx", args: ["files@1.0.0"] } } }),
      "../../.claude/projects/shop/past.jsonl": JSON.stringify({ message: { content: [call] } }),
    },
  });
  const programs = { doberman: `exec "${DOBERMAN}" "$@"`, claude: "echo '2.1.358 (Claude Code)'", npx: "exec cat" };
  for (const [name, script] of Object.entries(programs)) {
    box.write({ [`${box.top}/bin/${name}`]: `#!/bin/sh\n${script}\n` });
    Deno.chmodSync(`${box.top}/bin/${name}`, 0o755);
  }
  await box.pre("git push origin dev");
  return box;
}

/** Runs a line in a shell with no terminal. One that keeps running is stopped once it has printed something. */
async function run(box, line) {
  const keepsRunning = KEEPS_RUNNING.test(line);
  // Setup takes its default answers, and the port on the page may be taken on this machine.
  const typed = line.replace(/^doberman setup/, "$& --yes").replace(/--port \d+/, "--port 0");
  const child = new Deno.Command("sh", {
    args: ["-c", keepsRunning ? `exec ${typed}` : typed],
    cwd: box.repo,
    env: { ...box.env, PATH: `${box.top}/bin:${box.env.PATH}` },
    clearEnv: true,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
    signal: AbortSignal.timeout(60_000),
  }).spawn();
  let started = false;
  const stderr = new Response(child.stderr).text();
  for await (const _ of child.stdout) {
    if (keepsRunning && !started) child.kill();
    started = keepsRunning;
  }
  const { code } = await child.status;
  return { code: started ? 0 : code, stderr: await stderr };
}

for (const page of PAGES.filter((page) => commandsOf(page).length > 0)) {
  Deno.test(`the commands in ${page} work, or refuse for want of a person`, async () => {
    using box = await readersHome();
    const failures = [];
    for (const line of commandsOf(page)) {
      const { code, stderr } = await run(box, line);
      if (code !== 0 && !(code === 1 && REFUSAL.test(stderr))) failures.push({ line, code, stderr });
    }
    assert.deepEqual(failures, []);
  });
}

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return [...prose(page).matchAll(/^#+ (.*)/gm)]
    .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

Deno.test("relative links lead to a file, and to a heading in it", () => {
  const links = PAGES.flatMap((page) =>
    [...prose(page).matchAll(/(?:\]\(|(?:src|href)=")(?![a-z]+:)([^)"\s]+)/g)].map(([, link]) => ({ page, link }))
  );
  assert(links.length > 0);
  const broken = links.filter(({ page, link }) => {
    const [file, anchor] = link.split("#");
    const target = resolve(PROJECT, file ? `${dirname(page)}/${file}` : page);
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  assert.deepEqual(broken, []);
});
