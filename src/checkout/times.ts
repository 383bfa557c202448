import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readSync } from 'node:fs';
import { lstatOf } from './files.ts';

/** As `touch -t` reads it, and a time that is later in every zone. */
const LONG_AGO = { stamp: '200001010000', beforeMs: Date.UTC(2000, 0, 3) };

/** Node's `utimes` sets both times, and rounds the one that should stay. */
function touchWith(flags: string[], paths: readonly string[]): void {
  const files = paths.filter((path) => lstatOf(path)?.isFile());
  if (files.length > 0) spawnSync('xargs', ['-0', 'touch', '-c', ...flags], { input: files.join('\0') });
}

/** Dates files to now. `make` or `ninja` would otherwise keep the other side's output, which is newer than they are. */
export function touch(paths: readonly string[]): void {
  touchWith(['-m'], paths);
}

const isUnread = (path: string): boolean => (lstatOf(path)?.atimeMs ?? 0) < LONG_AGO.beforeMs;

/** Dates back the files' last access. What it returns lists those that any process, in any container, has read since. */
export function watchReads(paths: readonly string[]): () => string[] {
  touchWith(['-a', '-t', LONG_AGO.stamp], paths);
  const watched = paths.filter(isUnread);
  return () => watched.filter((path) => !isUnread(path));
}

/** False on a mount with `noatime`, and where the file's times are not ours to set. */
export function recordsReads(file: string): boolean {
  const findRead = watchReads([file]);
  const descriptor = openSync(file, 'r');
  readSync(descriptor, Buffer.alloc(1));
  closeSync(descriptor);
  return findRead().length > 0;
}
