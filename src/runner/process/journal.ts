import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../../model/errors.ts';
import type { Log } from '../../model/log.ts';

/** A shell command that undoes something: it stops a container, or restores clocks. */
export interface JournalEntry {
  /** For messages: `the teardown of decode`. */
  what: string;
  command: string;
  /** Default: the root folder, which is always there. */
  cwd?: string;
  /** Only the variables to add, since this is written to disk. */
  env?: Record<string, string>;
}

/** What is still to be undone. It is kept in a file, so that the post step can finish for a job that was killed. */
export interface Journal {
  /** Returns the function to call once the thing has been undone. */
  add(entry: JournalEntry): () => void;
}

const UNDO_TIMEOUT_MS = 120_000;

export function openJournal(file: string): Journal {
  const pending = new Set<JournalEntry>();
  const write = (): void => {
    if (pending.size === 0) {
      rmSync(file, { force: true });
      return;
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, JSON.stringify([...pending]), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  };
  return {
    add(entry): () => void {
      pending.add(entry);
      write();
      return () => {
        if (pending.delete(entry)) write();
      };
    },
  };
}

/** Runs what a journal still holds, newest first. One failure does not stop the rest. */
export function finishJournal(file: string, env: NodeJS.ProcessEnv, log: Log): void {
  // A kill may have come between a write and its rename.
  rmSync(`${file}.new`, { force: true });
  let pending: JournalEntry[];
  try {
    pending = JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
    throw error;
  }
  for (const entry of pending.reverse()) {
    log.info(`Running ${entry.what}, which was left unfinished.`);
    const { status, stdout, stderr, error } = spawnSync('bash', ['-eo', 'pipefail', '-c', entry.command], {
      cwd: entry.cwd ?? '/',
      env: { ...env, ...entry.env },
      encoding: 'utf8',
      timeout: UNDO_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });
    log.output(`${stdout ?? ''}${stderr ?? ''}`);
    if (status !== 0) log.warn(`Could not finish ${entry.what}: ${error?.message ?? `exit code ${status}`}.`);
  }
  rmSync(file, { force: true });
}
