/** `hard` can carry a hidden message or reorder code; `soft` is out of place, but may be an accident. */
export type Channel = "hard" | "soft";

const HIDDEN_CHARACTERS_FOR_A_MESSAGE = 8;
const LOOK_ALIKES = "аеорсухіјѕԁһӏАВЕКМНОРСТХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";

/** Rules out most text, simple emoji included, before the Unicode tables are loaded, which takes 3 ms. */
const WORTH_A_LOOK =
  /[\u180b-\u180f\u200b-\u200d\u202a-\u202e\u2060-\u2069\u3164\ud800-\udfff\ufdd0-\ufdef\ufe00-\ufe0d\ufeff\ufffe\uffff\u{40000}-\u{10ffff}]|[A-Za-z\ufe0e\ufe0f][\ufe0e\ufe0f\u0370-\u052f]|[\u0370-\u052f][A-Za-z]|[\ue000-\uf8ff]{16}/u;

// Built on first use: as top-level values, they would load the Unicode tables along with the rest of this module.
function buildPatterns() {
  const pattern = (source: string, flags = "u") => new RegExp(source, flags);
  const joiningLetter = String.raw`[[\p{L}\p{M}]--[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{VS}]]`;
  const invisible = String.raw`[\u200b-\u200d\u2060-\u2064\u180e\u3164\ufeff\p{VS}\p{NChar}\p{Cs}\u{40000}-\u{dffff}]`;
  return {
    /** Invisible characters at their proper jobs: regional flags, emoji, joining scripts, a byte order mark. */
    proper: pattern(
      String.raw`\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}|^\ufeff` +
        String.raw`|\u200d(?=\p{ExtPict})(?<=[\p{ExtPict}\p{EMod}]\ufe0f?\u200d)` +
        String.raw`|[\u200b-\u200d](?<=${joiningLetter}.)|[\ufe0e\ufe0f](?<=[^\p{L}\p{VS}].|\p{Emoji}.)` +
        String.raw`|\p{VS}(?<=[\p{sc=Han}\p{sc=Mongolian}\p{Sm}].)`,
      "gmv",
    ),
    smuggling: pattern(String.raw`[\u{e0000}-\u{e007f}\u202e]|\p{VS}{2}`),
    reordering: /[\u202a-\u202d\u2066-\u2068]/,
    rightToLeft: /[\u0590-\u08ff]/,
    invisible: pattern(invisible, "gu"),
    odd: pattern(
      String.raw`${invisible}(?<=[A-Za-z].)${invisible}{0,8}[A-Za-z]|\p{Co}{16}` +
        String
          .raw`|[${LOOK_ALIKES}](?<=(?<![\p{L}\\])[A-Za-z]{0,30}.)(?:(?<=[A-Za-z]{2}.)|(?=[${LOOK_ALIKES}]{0,3}[A-Za-z]{2}))[A-Za-z${LOOK_ALIKES}]{0,30}(?!\p{L})`,
    ),
  };
}

let patterns: ReturnType<typeof buildPatterns> | undefined;

export function findTokenChannel(text: string): Channel | undefined {
  return /[\u0370-\uffff]/.test(text) && WORTH_A_LOOK.test(text) ? channelIn(text) : undefined;
}

function channelIn(text: string): Channel | undefined {
  const { proper, smuggling, reordering, rightToLeft, invisible, odd } = patterns ??= buildPatterns();
  const rest = text.replace(proper, " ");
  if (smuggling.test(rest) || (reordering.test(rest) && !rightToLeft.test(rest))) return "hard";
  if ((rest.match(invisible)?.length ?? 0) >= HIDDEN_CHARACTERS_FOR_A_MESSAGE) return "hard";
  return odd.test(rest) ? "soft" : undefined;
}

/** Control characters that could hide part of a command on a terminal. Colour codes cannot, but for "conceal". */
export function hasTerminalTricks(command: string): boolean {
  // deno-lint-ignore no-control-regex
  return /[\x08\x7f\x9b]|\x1b\[(?:8m|[\d;]{0,12}[A-K])/.test(command);
}
