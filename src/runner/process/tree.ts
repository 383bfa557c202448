import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../model/errors.ts';

/** Inherited by all that a command starts. torchrun's workers and `timeout` leave the process group but keep this. */
const TAG = 'PERF_REGRESSION_PROCESS';
const HAS_PROC = process.platform === 'linux';
const POLL_MS = 10;
/** A process that is stuck in a driver outlasts even SIGKILL. */
const KILL_WAIT_MS = 250;

/** A command's process group and, on Linux, the descendants that left it. */
export interface ProcessTree {
  /** Kills the tree from another process. It goes by the tag, since a recorded process id may be reused by then. */
  killCommand: string;
  /** Starts the root of the tree. Call it once. */
  spawn(file: string, args: string[], options: SpawnOptions): ChildProcess;
  alive(): boolean;
  /** Sends SIGTERM or `first`, and SIGKILL once `graceMs()` milliseconds have passed. Node does not wait for a survivor. */
  kill(graceMs: () => number, first?: NodeJS.Signals): Promise<void>;
}

/** Whether the target exists and is ours to signal. */
export function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch (error) {
    if (codeOf(error) === 'ESRCH' || codeOf(error) === 'EPERM') return false;
    throw error;
  }
}

/** Empty for a process that has gone or belongs to someone else. */
export function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

/** Call it just before the command starts: processes that exist by then are never looked at. */
export function openProcessTree(): ProcessTree {
  const id = randomUUID();
  const older = new Set(HAS_PROC ? readdirSync('/proc') : []);
  let root: ChildProcess | undefined;

  /** Arguments for kill(2). Zombies do not count: in a container job nothing ever reaps them. */
  const targets = (): number[] => {
    const leader = root?.pid;
    if (leader === undefined) return [];
    if (!HAS_PROC) return send(-leader, 0) ? [-leader] : [];
    const found = readdirSync('/proc').flatMap((pid) => {
      if (older.has(pid)) return [];
      const stat = procFile(pid, 'stat');
      const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      if (!state || state === 'Z') return [];
      if (Number(group) === leader) return [-leader];
      return procFile(pid, 'environ').includes(`${TAG}=${id}`) ? [Number(pid)] : [];
    });
    return [...new Set(found)];
  };

  return {
    killCommand: `for pid in $(grep -lsa ${TAG}=${id} /proc/[0-9]*/environ | cut -d/ -f3); do kill -KILL -- "-$pid" "$pid" 2>/dev/null || true; done`,
    spawn(file, args, options): ChildProcess {
      root = spawn(file, args, { ...options, env: { ...options.env, [TAG]: id }, detached: true });
      return root;
    },
    alive: () => targets().length > 0,
    async kill(graceMs, first = 'SIGTERM'): Promise<void> {
      for (const [signal, wait] of [
        [first, graceMs],
        ['SIGKILL', () => KILL_WAIT_MS],
      ] as const) {
        if (targets().filter((target) => send(target, signal)).length === 0) break;
        const since = performance.now();
        while (targets().length > 0 && performance.now() - since < wait()) await sleep(POLL_MS);
      }
      root?.unref();
    },
  };
}
