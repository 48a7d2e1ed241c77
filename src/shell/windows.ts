const CMDLET_VERBS = ["remove", "invoke", "clear", "format", "stop", "restart", "set", "get"];
const CMDLET_ALIASES = ["iex", "iwr", "irm"];
const CMD_COMMANDS = ["rd", "rmdir", "del", "erase", "format"];

/** Opens like PowerShell or cmd, whichever tool it came through. */
export function looksLikeWindows(command: string): boolean {
  const text = command.trimStart().toLowerCase();
  const [verb] = text.split(/[^a-z]/, 1);
  const rest = text.slice(verb.length);
  return (CMDLET_VERBS.includes(verb) && /^-[a-z]+\s/.test(rest)) ||
    (CMD_COMMANDS.includes(verb) && /^\s+(\/[a-z]\s|[a-z]:)/.test(rest)) ||
    (CMDLET_ALIASES.includes(verb) && /^[\s(]/.test(rest));
}

/** Respells the common forms of PowerShell and cmd as Bash, so that one reader serves all three. */
export function asBash(code: string): string {
  return code
    .replace(/[`^]\r?\n|[`^]|\r/g, "")
    .replaceAll("\\", "/")
    .replace(/\$\{?env:(\w+)\}?|%(\w+)%/gi, (_, a, b) => `\${${(a ?? b).toUpperCase()}}`)
    .replace(/\$home\b/gi, "$HOME")
    .replace(/\$null\b/gi, "/dev/null")
    .replace(/(\$\w+)\s*=\s*/g, (_, name) => `${name.slice(1)}=`)
    .replace(
      /\(?\(new-object\s+(?:system\.)?net\.webclient\)\.download\w+\(([^(),]{1,2000})(?:,([^()]{1,500}))?\)\)?/gi,
      (_, url, file) => file ? `iwr ${url} -OutFile ${file}` : `(iwr ${url})`,
    )
    .replace(/(^|[;|\n])\s*\((iwr [^()]{1,2000})\)/g, "$1$2")
    .replace(/(^|[;|\n])[ \t]*&[ \t]+/g, "$1")
    .replace(/(?<![$\w'"])\(/g, "$(")
    .replace(/\b(iex|invoke-expression)\(/gi, "$1 $(");
}

/** `-EncodedCommand` is base64 of UTF-16. */
export function fromUtf16(bytes: string): string {
  return bytes.replaceAll("\0", "");
}
