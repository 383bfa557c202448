import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findCommit } from '../checkout/commits.ts';
import { lstatOf, namesIn } from '../checkout/files.ts';
import { headCommit } from '../checkout/git.ts';
import type { Log } from '../model/log.ts';
import type { TestbedOptions } from '../pipeline/testbed.ts';
import { commandEnv } from '../runner/environment.ts';
import { finishJournal, openJournal } from '../runner/process/journal.ts';
import { hasEnded, ownerName } from '../runner/process/owner.ts';
import type { Console } from './console.ts';
import { saveProfiles } from './profiles.ts';

export interface DeviceFlags {
  hardware?: string;
  devices?: string;
}

/** What every command that launches gives to the pipeline. */
export type LocalOptions = Omit<TestbedOptions, 'config' | 'role' | 'store'>;

/** The full id. `what` is the flag or argument that gave the ref. */
export function commitNamed(local: LocalOptions, ref: string, what: string): Promise<string> {
  return findCommit({ ...local, directory: local.head.directory, env: commandEnv(local.env) }, ref, what);
}

const journalOf = (owner: string): string => join(tmpdir(), `perf-regression-journal-${owner}.json`);

/** Stops the servers and removes the files of runs that were killed, as the action's post step would. */
function finishAbandonedJournals(env: NodeJS.ProcessEnv, log: Log): void {
  for (const name of namesIn(tmpdir())) {
    const [, owner] = /^perf-regression-journal-(.*)\.json(?:\.new)?$/.exec(name) ?? [];
    const stats = owner ? lstatOf(join(tmpdir(), name)) : undefined;
    if (owner && stats?.isFile() && hasEnded(owner, stats)) finishJournal(journalOf(owner), env, log);
  }
}

/** Runs `work` in the working directory, and then whatever clean-up it left undone. */
export function onThisMachine<T>(
  { hardware, devices }: DeviceFlags,
  { log, cancellation }: Console,
  work: (options: LocalOptions) => Promise<T>,
): Promise<T> {
  const { env } = process;
  const file = journalOf(ownerName());
  finishAbandonedJournals(commandEnv(env), log);
  const head = { directory: process.cwd(), commit: headCommit('.') };
  const options = {
    head,
    hardware,
    devices,
    env,
    keepProfiles: saveProfiles,
    journal: openJournal(file),
    log,
    signal: cancellation(),
    now: () => new Date(),
  };
  return work(options).finally(() => finishJournal(file, commandEnv(env), log));
}
