import { statSync } from 'node:fs';
import { AmbiguousColumns } from '../formats/ambiguity.ts';
import type { ParsedBenchmark } from '../formats/assemble.ts';
import { MAX_RESULT_BYTES, type ReadOptions, readResults } from '../formats/read.ts';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import { readRange } from './changed-files.ts';

export interface ResultOptions extends Omit<ReadOptions, 'source'> {
  /** The file's name in messages. Default: its path. */
  source?: string;
  /** The bytes before this were there before the launch. */
  offset?: number;
}

export function tooLarge(source: string): InputError {
  const limit = `${MAX_RESULT_BYTES / 2 ** 20} MiB`;
  return new InputError(`${source} is over the limit of ${limit} for results. Write a summary to a file of its own.`);
}

const MAX_HEADER = 65_536;

/** The first line of a table, unless the rows appended at `offset` repeat it. */
function headerFor(path: string, offset: number, rows: Buffer): Buffer {
  const start = readRange(path, 0, Math.min(offset, MAX_HEADER));
  const header = start.subarray(0, start.indexOf('\n') + 1);
  return rows.subarray(0, header.length).equals(header) ? Buffer.alloc(0) : header;
}

function bytesOf(path: string, source: string, offset: number): Buffer {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new InputError(`${source} is a folder. Name the result file in it.`);
  if (!stats.isFile()) throw new InputError(`${source} is not a regular file. Save the results to one.`);
  if (stats.size - offset > MAX_RESULT_BYTES) throw tooLarge(source);
  const bytes = readRange(path, offset, stats.size - offset);
  return offset > 0 && /\.[ct]sv$/i.test(path) ? Buffer.concat([headerFor(path, offset, bytes), bytes]) : bytes;
}

export function readResultFile(path: string, options: ResultOptions): ParsedBenchmark[] {
  const { source = path, offset = 0 } = options;
  let bytes: Buffer;
  try {
    bytes = bytesOf(path, source, offset);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    const cause = codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read: ${messageOf(error)}`;
    throw new InputError(`${source} ${cause}.`);
  }
  return readResults(bytes, { ...options, source });
}

/** For `read` and `init`, which print the roles: where a run would refuse a table, its values suggest them. */
export function readWithGuesses(path: string, options: ResultOptions, warn: (text: string) => void): ParsedBenchmark[] {
  try {
    return readResultFile(path, options);
  } catch (error) {
    if (!(error instanceof AmbiguousColumns)) throw error;
    warn(error.message);
    return readWithGuesses(path, { ...options, columns: { ...options.columns, ...error.roles } }, warn);
  }
}
