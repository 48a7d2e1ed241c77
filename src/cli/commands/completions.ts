import { COMMON_OPTIONS, type Handler } from "../command.ts";
import { print } from "../output.ts";
import { COMMANDS, commandsUnder } from "../registry.ts";

const TOP_WORDS = [...new Set(COMMANDS.map(({ name }) => name.split(" ")[0]))];

/**
 * Globs over the words already typed, each with what may come next; the first match wins. Nothing to offer means
 * file names. All three shells run this one table.
 */
function cases(): [glob: string, words: readonly string[]][] {
  const names = [...new Set([...TOP_WORDS, ...COMMANDS.map(({ name }) => name)])].sort((a, b) => b.length - a.length);
  const perCommand = names.flatMap((name): ReturnType<typeof cases> => {
    const command = COMMANDS.find((other) => other.name === name);
    const options = Object.entries({ ...command?.options, ...COMMON_OPTIONS });
    const flags = options.map(([long]) => `--${long}`);
    const subcommands = commandsUnder(name).flatMap((other) => other.name.split(" ").slice(name.split(" ").length));
    const values = options.filter(([, { value }]) => value).flatMap(([long, { short, choices = [] }]) =>
      [`--${long}`, ...short ? [`-${short}`] : []].map((
        flag,
      ): [string, readonly string[]] => [`${name} *${flag} `, choices])
    );
    const operands = name === "help" ? TOP_WORDS : command?.choices ?? [];
    return [...values, [`${name} `, [...subcommands, ...operands, ...flags]], [`${name} *`, flags]];
  });
  return [["", TOP_WORDS], ...perCommand];
}

function shellCase(): string {
  const arms = cases().map(([glob, words]) => `    '${glob.replace("*", "'*'")}') offer='${words.join(" ")}' ;;`);
  return `  case "$typed" in\n${arms.join("\n")}\n  esac`;
}

const SCRIPTS: Record<string, () => string> = {
  bash: () =>
    `_doberman() {
  local offer typed="\${COMP_WORDS[*]:1:COMP_CWORD-1}"
  typed="\${typed:+$typed }"
${shellCase()}
  COMPREPLY=($(compgen -W "$offer" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _doberman doberman`,
  zsh: () =>
    `#compdef doberman
_doberman() {
  local offer typed="\${words[2,CURRENT-1]}"
  typed="\${typed:+$typed }"
${shellCase()}
  compadd -- \${=offer} || _files
}
if [[ $funcstack[1] == _doberman ]]; then _doberman; else compdef _doberman doberman; fi`,
  fish: () =>
    `function __doberman_offer
  set -l typed (commandline -opc)[2..-1]
  switch (string join '' -- '' $typed' ')
${
      cases().map(([glob, words]) =>
        `    case '${glob}'\n      ${
          words.length > 0 ? `printf '%s\\n' ${words.join(" ")}` : "__fish_complete_path (commandline -ct)"
        }`
      ).join("\n")
    }
  end
end
complete -c doberman -f -a '(__doberman_offer)'`,
};

export const completions: Handler = ({ operands: [shell] }) => print(SCRIPTS[shell]());
