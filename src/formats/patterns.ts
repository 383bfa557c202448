import { messageOf } from '../model/errors.ts';

/** Why `pattern` cannot be a value of `patterns`; undefined when it can. */
export function patternProblem(pattern: string): string | undefined {
  try {
    const groups = (new RegExp(`${new RegExp(pattern).source}|`).exec('')?.length ?? 1) - 1;
    return groups > 0 ? undefined : 'needs a group around the number, as in `TTFT: ([\\d.]+)`';
  } catch (error) {
    return `is not a regular expression (${messageOf(error)})`;
  }
}
