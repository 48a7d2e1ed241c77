import type { ParsedScript, SyntaxNode } from "unbash";
import { lazy } from "../core/lazy.ts";
import { parsePlain } from "./plain.ts";

export type {
  AndOr,
  Assignment,
  Case,
  Command as CommandNode,
  Function as FunctionNode,
  ParameterExpansionPart,
  ParsedScript,
  Redirection,
  SyntaxNode,
  Word,
  WordPart,
} from "unbash";

const unbash = lazy(() => import("unbash"));

export function parse(text: string): ParsedScript {
  return parsePlain(text) ?? unbash().parse(text);
}

export function forEachChild(node: SyntaxNode, visit: (child: SyntaxNode) => void): void {
  unbash().forEachChild(node, visit);
}
