import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { saveState } from '@actions/core';
import type { Comparator } from '../compare/case.ts';
import type { CommitResults } from '../compare/merge.ts';
import type { Failure } from '../compare/report.ts';
import { type ConfigFile, parseConfig, readConfigFile } from '../config/load.ts';
import { filesBetween } from '../github/changes.ts';
import { UNREADABLE_COMMIT } from '../github/target.ts';
import type { CaseResult, Run } from '../model/run.ts';
import { measure } from '../pipeline/measure.ts';
import { measureAgainstRelease } from '../pipeline/release.ts';
import type { TestbedOptions } from '../pipeline/testbed.ts';
import { openJournal } from '../runner/process/journal.ts';
import { hasLabel } from './acceptance.ts';
import { type BaselineAccess, type Context, checkedOutCommit, openBaselines } from './context.ts';
import { uploadProfiles } from './profiles.ts';
import { casesToPairAgain } from './reruns.ts';

/** A run that is ready to be compared. */
export interface Measured {
  run: Run;
  comparator: Comparator;
  access: BaselineAccess;
  /** The config file that it is judged by. */
  file: ConfigFile | undefined;
  /** Cases from shards of an earlier attempt. */
  kept?: ReadonlySet<CaseResult>;
  /** What the shards' earlier attempts found. */
  earlier?: CommitResults;
  /** Shards that did not report. */
  failures?: Failure[];
}

export function configFileOf({ inputs, job }: Context): ConfigFile | undefined {
  return readConfigFile(inputs.config, [inputs.directory, job.workspace]);
}

/** What every use of this runner's devices gives to the pipeline. */
export function onThisRunner(context: Context): Omit<TestbedOptions, 'config' | 'role' | 'store'> {
  const { inputs, job, log, env, signal } = context;
  const commit = checkedOutCommit(context);
  const journal = join(job.temp, `perf-regression-${randomUUID()}.json`);
  saveState('journal', journal);
  return {
    hardware: inputs.hardware,
    devices: inputs.devices,
    shard: inputs.shard,
    env,
    log,
    signal,
    head: { directory: inputs.directory, commit: commit && commit !== UNREADABLE_COMMIT ? commit : job.sha },
    checkouts: { token: { server: new URL(job.repositoryUrl).origin, value: inputs.token }, buildsInWorkspace: true },
    keepProfiles: uploadProfiles(context),
    journal: openJournal(journal),
    now: () => new Date(),
  };
}

/** Measures on this runner. */
export async function measureHere(context: Context, needs?: Pick<Run, 'leftOut' | 'caveats'>): Promise<Measured> {
  const { api, inputs, job, log } = context;
  const file = configFileOf(context);
  const config = parseConfig(file, inputs.overrides);
  const access = await openBaselines(context, checkedOutCommit(context), inputs.against);
  const { target, store } = access;
  const options = { ...onThisRunner(context), config, leftOut: needs?.leftOut };
  // A run that is not for a PR is its own base, and a pair with itself would clear every slowdown.
  const base = job.payload.pull_request || job.payload.merge_group ? target.base : undefined;
  const screens = config.pairing === 'auto' && target.role === 'pr' && !inputs.against;
  const mustPair = screens ? await casesToPairAgain(context, target.commit) : undefined;
  // A re-run's event has the labels of the first attempt, and a queue has those of several PRs.
  const { pull_request: pull, merge_group: group } = job.payload;
  const mayBeAccepted = !!group || job.attempt > 1 || (!!pull && hasLabel(context, pull));
  const { run, comparator } = await (inputs.against
    ? measureAgainstRelease(inputs.against, 'input against', options)
    : measure({
        ...options,
        role: target.role,
        store,
        base,
        mustPair,
        mayBeAccepted,
        filesBetween: filesBetween.bind(null, api),
      })
  ).finally(log.resume);
  const caveats = [...target.caveats, ...(needs?.caveats ?? []), ...run.caveats];
  return { run: { ...run, caveats }, comparator, access, file };
}
