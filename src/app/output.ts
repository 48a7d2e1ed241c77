export interface OutputReview {
  /** The output in its own shape, with secrets masked. Absent when nothing had to be masked. */
  masked?: unknown;
  /** Show this in place of the output. */
  withheld?: string;
  /** Tell the agent this beside the output. */
  warning?: string;
}

/** The whole post-tool job. It never throws: a check that fails withholds the output. */
export function reviewOutput(
  _workspace: unknown,
  _request: unknown,
  _output: unknown,
  _options: { failed?: boolean } = {},
): Promise<OutputReview> {
  return Promise.resolve({});
}
