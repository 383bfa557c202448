import { stripVTControlCharacters } from 'node:util';
import { clip } from '../model/text.ts';

const MAX_LENGTH = 400;
/** A message that is no exception counts only this near to the end. */
const LAST_LINES = 20;

/** Servers log exceptions that they get past, such as that of an optional import. */
const HARMLESS = /\b(DEBUG|INFO|WARN|WARNING)\b|^[\d.]+ [DIW] /;
/** The last line of a traceback, behind any process name and time. */
const EXCEPTION = /(?:^|[\])] )((?:\w+\.)*\w*(?:Error|Exception): .+)/;
/** vLLM's processes each end with an exception that only points to another's. */
const POINTER = /root cause|see (the )?stack trace/i;
const MESSAGE = /\b(error|failed|fatal|panicked|out of memory|not found|no such file)\b/i;

/**
 * The line of a dead server's log that most likely says why. It is seldom the last: an engine's other processes print
 * tracebacks of their own after it, and llama.cpp reports the failure again from each caller.
 */
export function errorLine(log: string): string | undefined {
  const lines = stripVTControlCharacters(log)
    .split(/[\r\n]+/)
    .map((line) => clip(line.trimEnd(), 2 * MAX_LENGTH));
  const telling = (line: string): boolean => !HARMLESS.test(line) && !POINTER.test(line);
  const exception = lines.filter(telling).flatMap((line) => EXCEPTION.exec(line)?.[1] ?? []);
  const message = lines.slice(-LAST_LINES).find((line) => telling(line) && MESSAGE.test(line));
  // Without its time, the same failure of two starts reads the same.
  const line = exception.at(-1) ?? message?.replace(/^[\d.]+ E /, '');
  return line && clip(line.trim(), MAX_LENGTH).replaceAll('`', "'");
}
