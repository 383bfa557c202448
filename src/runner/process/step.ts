import { setTimeout as sleep } from 'node:timers/promises';
import { procFile, send } from './tree.ts';

/** GitHub's own allowance for a cancelled step. */
const GRACE_MS = 10_000;
const POLL_MS = 50;

/** A process id with its start time, since an id alone may be reused. Empty for one that has ended, and outside Linux. */
export function processIdentity(pid: number): string {
  const stat = procFile(String(pid), 'stat');
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return state && state !== 'Z' ? `${pid} ${fields[18]}` : '';
}

/**
 * Cancels the action's main step if it still runs. In a container job, the runner's signals end only its own
 * `docker exec`, so the step would go on launching while the post step tears down.
 */
export async function endStep(identity: string): Promise<void> {
  const pid = Number.parseInt(identity, 10);
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    if (processIdentity(pid) !== identity) return;
    send(pid, signal);
    const since = performance.now();
    while (processIdentity(pid) === identity && performance.now() - since < GRACE_MS) await sleep(POLL_MS);
  }
}
