import { statSync } from 'node:fs';
import { NoMetric } from '../formats/assemble.ts';
import { formatOf, MAX_RESULT_BYTES } from '../formats/read.ts';
import { type InputError, InvalidResult } from '../model/errors.ts';
import { readRange } from './changed-files.ts';

const RESULT_NAME = /\.(jsonl?|ndjson|[ct]sv)$/i;
const HEAD_BYTES = 256 * 1024;

/** A trace or a V8 profile, which is full of numbers that would read as results. */
const PROFILE = /"traceEvents": ?\[|^\s*\{\s*"nodes":[^}]*"callFrame"/;

/** What a file is, if its first bytes show that it holds no results. UTF-16 text starts with a mark. */
export function otherKind(path: string): string | undefined {
  const head = readRange(path, 0, HEAD_BYTES);
  if (PROFILE.test(head.toString())) return 'a profile';
  const binary = head.includes(0) && !['fffe', 'feff'].includes(head.toString('hex', 0, 2));
  return binary && !RESULT_NAME.test(path) ? 'a binary file' : undefined;
}

/**
 * Whether a file that gave `error` is something else that the launch left, such as a log. A result that is truncated or
 * says that its run failed is not, and must fail the case.
 */
export function isOtherFile(path: string, error: InputError): boolean {
  if (error instanceof InvalidResult) return false;
  if (error instanceof NoMetric) return true;
  const { size } = statSync(path);
  if (size > MAX_RESULT_BYTES) return true;
  const bytes = readRange(path, 0, size);
  try {
    const format = formatOf(bytes, path);
    if (!RESULT_NAME.test(path)) return !format || format.name === 'native';
    if (/\.json$/i.test(path)) JSON.parse(bytes.toString());
    return !format && size > 0;
  } catch {
    return !RESULT_NAME.test(path);
  }
}
