/** A fault in something the user supplied: a config, an input, a result file. Its message is shown with no stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A result that says it is wrong: failed requests, a failed check of the output. Unlike a crash, it is no flake. */
export class InvalidResult extends InputError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}
