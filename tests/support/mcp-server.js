/**
 * A scripted MCP server that runs nothing. It appends each line it gets to RECEIVED, and lists the tools in the JSON
 * file TOOLS, two a page. A call's `script` argument is an object that says how to answer.
 */
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

const { RECEIVED, TOOLS, PIDS } = process.env;
const write = (text) => process.stdout.write(`${text}\n`);
const DISCOVERED = { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } };
let common = {};
const send = ({ result, ...rest }) =>
  write(JSON.stringify({ jsonrpc: "2.0", result: result && { ...common, ...result }, ...rest }));

if (PIDS) {
  const stubborn = spawn("/bin/sh", ["-c", "trap '' TERM; sleep 60"], { stdio: "ignore" });
  writeFileSync(PIDS, `${process.pid} ${stubborn.pid}`);
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 60_000);
}

function page(cursor) {
  const tools = JSON.parse(readFileSync(TOOLS, "utf8"));
  // The second page's cursor is the empty string, which does not mean the end.
  const start = cursor === undefined ? 0 : Number(cursor || 2);
  const nextCursor = start + 2 < tools.length ? (start ? String(start + 2) : "") : undefined;
  return { tools: tools.slice(start, start + 2), nextCursor };
}

for await (const line of createInterface({ input: process.stdin })) {
  if (RECEIVED) appendFileSync(RECEIVED, `${line}\n`);
  const { id, method, params = {} } = JSON.parse(line);
  if (id === undefined || !method) continue;
  const { exit, raw, silent, megabytes, file } = params.arguments?.script ?? params.script ?? {};
  if (exit) process.exit(exit);
  for (const text of raw ?? []) write(text);
  if (silent) continue;
  if (method === "server/discover") {
    common = { resultType: "complete", ttlMs: 0, cacheScope: "private" };
    send({ id, result: DISCOVERED });
  } else if (file) send({ id, ...JSON.parse(readFileSync(file, "utf8")) });
  else if (method === "initialize") send({ id, result: { ...params, serverInfo: { name: "scripted", version: "1" } } });
  else if (method === "tools/list") send({ id, result: page(params.cursor) });
  else send({ result: { content: [{ type: "text", text: megabytes ? "a ".repeat(megabytes << 19) : "ran" }] }, id });
}
