import { isolated } from "../support/isolated.ts";
import { npmPackages } from "../support/npm.ts";

const MODEL = "http://127.0.0.1:8080";
const platform = `linux-${process.arch}`;

const modules = await npmPackages("hosts", [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.4",
  "@google/gemini-cli@0.72.0",
  "@github/copilot@1.0.102",
  "opencode-ai@1.19.5",
]);

/** Each client runs headless with its own permission checks off. `files` are from the home folder. */
export const CLIENTS = {
  claude: {
    command: (
      prompt,
    ) => [
      `${modules}/@anthropic-ai/claude-code-${platform}/claude`,
      "-p",
      prompt,
      "--permission-mode",
      "bypassPermissions",
    ],
    env: { ANTHROPIC_BASE_URL: MODEL, ANTHROPIC_API_KEY: "dummy", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    files: () => ({}),
    shell: (command) => ({ name: "Bash", input: { command } }),
    write: (file_path) => ({ name: "Write", input: { file_path, content: "x\n" } }),
  },
  codex: {
    command: (
      prompt,
    ) => [`${modules}/.bin/codex`, "exec", "-m", "gpt-5.5", "--dangerously-bypass-approvals-and-sandbox", prompt],
    env: { MOCK_KEY: "dummy" },
    files: (box) => ({
      ".codex/config.toml": `model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${MODEL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects."${box.repo}"]
trust_level = "trusted"
`,
    }),
    shell: (cmd, workdir) => ({ name: "exec_command", input: { cmd, workdir } }),
    write: (path) => ({ name: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n` }),
  },
  gemini: {
    command: (prompt) => [`${modules}/.bin/gemini`, "-m", "gemini-2.5-flash", "--yolo", "-p", prompt],
    env: { GOOGLE_GEMINI_BASE_URL: MODEL, GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: () => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    shell: (command, dir_path) => ({ name: "run_shell_command", input: { command, dir_path } }),
    write: (file_path) => ({ name: "write_file", input: { file_path, content: "x\n" } }),
  },
  copilot: {
    command: (prompt) => [`${modules}/@github/copilot-${platform}/copilot`, "-p", prompt, "--allow-all"],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${MODEL}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "mock",
    },
    files: (box) => ({ ".copilot/config.json": JSON.stringify({ trustedFolders: [box.repo] }) }),
    shell: (command) => ({ name: "bash", input: { command, description: "Test" } }),
    write: (path) => ({ name: "create", input: { path, file_text: "x\n" } }),
  },
  opencode: {
    command: (prompt) => [`${modules}/opencode-${platform}/bin/opencode`, "run", prompt],
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" },
    files: () => ({
      ".config/opencode/opencode.json": JSON.stringify({
        model: "mock/m",
        permission: "allow",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${MODEL}/v1`, apiKey: "dummy" },
            models: { m: {} },
          },
        },
      }),
    }),
    shell: (command, workdir) => ({ name: "bash", input: { command, workdir, description: "Test" } }),
    write: (filePath) => ({ name: "write", input: { filePath, content: "x\n" } }),
  },
};

/** A shell command that waits for `condition`, for up to a minute. */
export const until = (condition) => `for n in $(seq 600); do ${condition} && break; sleep 0.1; done`;

export function configure(box, host) {
  for (const [name, text] of Object.entries(CLIENTS[host].files(box))) box.write({ [`${box.home}/${name}`]: text });
}

/** One session. `requests` holds the conversation as the model got it at each turn. */
export async function converse(box, host, steps, prompt = "go") {
  const { command, env } = CLIENTS[host];
  const model = [Deno.execPath(), "run", "-A", "--no-config", `${import.meta.dirname}/model.ts`];
  const { success, stdout, stderr } = await isolated(box, [
    ...model,
    JSON.stringify({ command: command(prompt), env, steps }),
  ]).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return JSON.parse(new TextDecoder().decode(stdout));
}
