import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, messageOf } from '../../model/errors.ts';

/** Most commands print less, and so cause no write while they are timed. */
const IN_MEMORY_BYTES = 2 ** 20;

/** Holds what a command prints until it is known whether that is wanted. The caller must `close` it. */
export interface Spool {
  add(bytes: Buffer): void;
  /** Call it once. Undefined when there was more than the limit. */
  take(): Buffer | undefined;
  close(): void;
}

/** It has no name, so nothing is left of it when this process is killed. */
function openUnnamed(): { write: number; read: number } {
  const path = join(tmpdir(), `perf-output-${randomUUID()}`);
  const file = { write: openSync(path, 'wx', 0o600), read: openSync(path, 'r') };
  rmSync(path);
  return file;
}

export function openSpool(limit: number): Spool {
  const first: Buffer[] = [];
  let size = 0;
  let file: ReturnType<typeof openUnnamed> | undefined;
  let problem: string | undefined;
  return {
    add(bytes): void {
      size += bytes.length;
      if (size > limit || problem) return;
      first.push(bytes);
      if (size <= IN_MEMORY_BYTES) return;
      try {
        file ??= openUnnamed();
        for (const piece of first.splice(0)) appendFileSync(file.write, piece);
      } catch (error) {
        problem = `standard output could not be kept in ${tmpdir()}: ${messageOf(error)}. Set \`TMPDIR\`, or write the results to \`$PERF_OUTPUT\`.`;
      }
    },
    take(): Buffer | undefined {
      if (problem) throw new InputError(problem);
      if (size > limit) return undefined;
      return file ? readFileSync(file.read) : Buffer.concat(first);
    },
    close(): void {
      for (const descriptor of Object.values(file ?? {})) closeSync(descriptor);
    },
  };
}
