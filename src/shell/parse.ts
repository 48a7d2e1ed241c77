import { parsePlain } from "./plain.ts";
import { parseAny, type ParsedScript } from "./syntax.ts";

export function parse(text: string): ParsedScript {
  return parsePlain(text) ?? parseAny(text);
}
