import type { Stats } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from '../../model/errors.ts';
import { processIdentity } from './step.ts';

/** A process on another host or in another container cannot be looked up. No job lasts this long. */
const LONGEST_RUN_MS = 5 * 86_400_000;

const nameOf = (pid: number): string => `${pid}_${processIdentity(pid).split(' ')[1] ?? ''}@${hostname()}`;

/** Names this process in a lock or a file's name. */
export const ownerName = (): string => nameOf(process.pid);

/** Whether the process that made a file of this user's has ended, so that what it left may be cleared away. */
export function hasEnded(owner: string, { uid, mtimeMs }: Stats): boolean {
  if (uid !== process.getuid?.()) return false;
  if (!owner.endsWith(`@${hostname()}`)) return Date.now() - mtimeMs > LONGEST_RUN_MS;
  const pid = Number.parseInt(owner, 10);
  try {
    process.kill(pid, 0);
    return nameOf(pid) !== owner;
  } catch (error) {
    return codeOf(error) === 'ESRCH' || nameOf(pid) !== owner;
  }
}
