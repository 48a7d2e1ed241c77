function passesLuhn(digits: string): boolean {
  const weigh = (digit: string, place: number) => place % 2 ? Number("0246813579"[Number(digit)]) : Number(digit);
  return [...digits].reverse().reduce((sum, digit, place) => sum + weigh(digit, place), 0) % 10 === 0;
}

function passesMod97(iban: string): boolean {
  return BigInt((iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) => `${parseInt(letter, 36)}`)) % 97n ===
    1n;
}

const CLASSES: readonly [label: string, pattern: RegExp, valid: (compact: string) => boolean][] = [
  [
    "a payment card number",
    // After a slash, a long number is the id in a URL.
    /(?<![\w./-])(?:(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6011|65\d\d)([ +-]?)\d{4}\1\d{4}\1\d{4}|3[47]\d\d([ +-]?)\d{6}\2\d{5})(?![\w-]|\.\d)/g,
    passesLuhn,
  ],
  [
    "an IBAN",
    /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g,
    (iban) => iban.length >= 15 && /\d{6}/.test(iban) && passesMod97(iban),
  ],
  ["a US Social Security number", /(?<![\w/-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g, () => true],
];

/** The label of the first class of personal data in `text` whose checksum holds; never the value. */
export function findPersonalData(text: string): string | undefined {
  if (!/\d{4}/.test(text)) return undefined;
  return CLASSES.find(([, pattern, valid]) => text.match(pattern)?.some((match) => valid(match.replace(/[ +-]/g, ""))))
    ?.[0];
}
