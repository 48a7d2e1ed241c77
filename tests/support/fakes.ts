const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGIT = "0123456789";
const ALPHABETS = {
  alnum: UPPER + UPPER.toLowerCase() + DIGIT,
  upper: UPPER + "234567",
  hex: DIGIT + "abcdef",
  digit: DIGIT,
};

/** Replaces {alnum:36}, {upper:16}, {hex:40} and {digit:12} with seeded random text, so that no file holds a key. */
export function fake(template, seed = 7) {
  const next = () => seed = seed * 48271 % 2147483647;
  return template.replace(
    /\{(alnum|upper|hex|digit):(\d+)\}/g,
    (_, name, length) => Array.from({ length }, () => ALPHABETS[name][next() % ALPHABETS[name].length]).join(""),
  );
}
