export { forEachChild, parse } from "unbash";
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
