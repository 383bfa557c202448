import { spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Making them takes a process, so they are made for several commands at a time. */
const BATCH = 16;

export interface Pipe {
  read: number;
  write: number;
}

const spare: Pipe[] = [];

function refill(): void {
  const folder = mkdtempSync(join(tmpdir(), 'perf-regression-'));
  try {
    const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
    if (spawnSync('mkfifo', paths).status !== 0) return;
    for (const path of paths) {
      spare.push({ read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), write: openSync(path, 'w') });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Pipes for a child's standard output and error, or none where Node's own must do. Node gives a child sockets, which
 * Linux refuses to open by name, so that `--json /dev/stdout` would fail here though it works in a workflow step.
 */
export function takePipes(): Pipe[] {
  if (process.platform === 'linux' && spare.length === 0) refill();
  return spare.splice(0, 2);
}

/** Call it once the child has the other end. */
export function readEnd({ read, write }: Pipe): Socket {
  closeSync(write);
  return new Socket({ fd: read, readable: true, writable: false });
}
