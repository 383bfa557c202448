import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { saveState } from '@actions/core';
import type { Comparator } from '../compare/case.ts';
import type { Failure } from '../compare/report.ts';
import { type ConfigFile, parseConfig, readConfigFile } from '../config/load.ts';
import { UNREADABLE_COMMIT } from '../github/target.ts';
import type { Row } from '../model/report.ts';
import type { CaseResult, Run } from '../model/run.ts';
import { measure } from '../pipeline/measure.ts';
import { openJournal } from '../runner/process/journal.ts';
import { checkoutSettings } from './checkouts.ts';
import { type BaselineAccess, type Context, checkedOutCommit, openBaselines } from './context.ts';
import { uploadProfiles } from './profiles.ts';

/** A run that is ready to be compared. */
export interface Measured {
  run: Run;
  comparator: Comparator;
  access: BaselineAccess;
  /** The config file that it is judged by. */
  file: ConfigFile | undefined;
  /** Cases from shards of an earlier attempt. */
  kept?: ReadonlySet<CaseResult>;
  /** The rows of the shards' earlier attempts. */
  earlier?: Row[];
  /** Shards that did not report. */
  failures?: Failure[];
}

export function configFileOf({ inputs, job }: Context): ConfigFile | undefined {
  return readConfigFile(inputs.config, [inputs.directory, job.workspace]);
}

/** Measures on this runner. */
export async function measureHere(context: Context): Promise<Measured> {
  const { inputs, job, log, env, signal } = context;
  const file = configFileOf(context);
  const config = parseConfig(file, inputs.overrides);
  const commit = checkedOutCommit(context);
  const access = await openBaselines(context, commit);
  const { target, store } = access;
  const journal = join(job.temp, `perf-regression-${randomUUID()}.json`);
  saveState('journal', journal);
  const { run, comparator } = await measure({
    hardware: inputs.hardware,
    devices: inputs.devices,
    shard: inputs.shard,
    env,
    log,
    signal,
    config,
    role: target.role,
    store,
    head: { directory: inputs.directory, commit: commit && commit !== UNREADABLE_COMMIT ? commit : job.sha },
    // A run that is not for a PR is its own base, and a pair with itself would clear every slowdown.
    base: job.payload.pull_request || job.payload.merge_group ? target.base : undefined,
    checkouts: checkoutSettings(context, access, file),
    keepProfiles: uploadProfiles(context),
    journal: openJournal(journal),
    now: () => new Date(),
  }).finally(log.resume);
  return { run: { ...run, caveats: [...target.caveats, ...run.caveats] }, comparator, access, file };
}
