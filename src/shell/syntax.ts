export { forEachChild, parse as parseAny } from "unbash";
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
