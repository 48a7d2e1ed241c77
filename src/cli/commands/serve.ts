import { serve } from "../../proxy/serve.ts";
import type { Handler } from "../command.ts";
import { print, report } from "../output.ts";

export const serveCommand: Handler = ({ operands, options, path }) => {
  const warn = (text: string) => report("warning", text);
  return serve(operands, { name: options.name as string | undefined, cwd: path, print, warn });
};
