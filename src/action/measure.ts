import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { saveState } from '@actions/core';
import type { Comparator } from '../compare/case.ts';
import { compare } from '../compare/report.ts';
import { type ConfigFile, POLICY_INPUTS, parseConfig, readConfigFile } from '../config/load.ts';
import { type ShardResult, uploadShard } from '../github/shards.ts';
import { messageOf } from '../model/errors.ts';
import { caseKey } from '../model/params.ts';
import type { Report } from '../model/report.ts';
import type { CaseResult, Run } from '../model/run.ts';
import { secretHider } from '../model/secrets.ts';
import { measure } from '../pipeline/measure.ts';
import { openJournal } from '../runner/process/journal.ts';
import { checkoutSettings } from './checkouts.ts';
import { type BaselineAccess, type Context, checkedOutCommit, openBaselines, runInfo } from './context.ts';

/** A run that is ready to be compared. */
export interface Measured {
  run: Run;
  comparator: Comparator;
  access: BaselineAccess;
  /** The config file that it is judged by. */
  file: ConfigFile | undefined;
  /** Cases from shards of an earlier attempt. */
  kept?: ReadonlySet<CaseResult>;
}

export function configFileOf({ inputs, job }: Context): ConfigFile | undefined {
  return readConfigFile(inputs.config, [inputs.directory, job.workspace]);
}

/** Measures on this runner. */
export async function measureHere(context: Context): Promise<Measured> {
  const { inputs, job, log } = context;
  const file = configFileOf(context);
  const config = parseConfig(file, inputs.overrides);
  const commit = checkedOutCommit(context);
  const access = await openBaselines(context, commit);
  const { target, store } = access;
  const journal = join(job.temp, `perf-regression-${randomUUID()}.json`);
  saveState('journal', journal);
  const { run, comparator } = await measure({
    ...context,
    ...inputs,
    config,
    role: target.role,
    store,
    head: { directory: inputs.directory, commit: commit || job.sha },
    // A run that is not for a PR is its own base, and a pair with itself would clear every slowdown.
    base: async ({ baselines }) =>
      job.payload.pull_request || job.payload.merge_group ? target.base() : baselines[0]?.history?.runs.at(-1)?.commit,
    checkouts: checkoutSettings(context, access, file),
    journal: openJournal(journal),
    now: () => new Date(),
  }).finally(log.resume);
  return { run: { ...run, caveats: [...target.caveats, ...run.caveats] }, comparator, access, file };
}

/** `mode: measure`. Returns the shard's own report, or throws once the reporting job has been told why it has none. */
export async function measureShard(context: Context): Promise<Report> {
  const { inputs, job, artifacts } = context;
  if (!job.hasArtifacts)
    throw new Error('`mode: measure` needs artifacts, which this server does not have. Use `mode: all`.');
  const own = {
    shard: inputs.shard ?? { pool: '', index: 1, count: 1 },
    attempt: job.attempt,
    checkedOut: checkedOutCommit(context),
    // The other inputs are commands, which may have had secrets written into them.
    inputs: Object.fromEntries(POLICY_INPUTS.map((name) => [name, inputs.overrides[name]])),
  };
  const { run, comparator, access, file } = await measureHere(context).catch(async (error) => {
    const nothing: Run = { cases: [], declared: [], machines: {}, caveats: [], seconds: 0 };
    const failure = secretHider(context.env)(messageOf(error));
    await uploadShard(artifacts, inputs.name, { ...own, run: nothing, failure, seen: {}, regressed: [], compared: [] });
    throw error;
  });

  const info = runInfo(context, access.target);
  // Rules that match nothing and `min-compared` are matters of the whole matrix.
  const policy = { ...comparator.policy, rules: [], 'min-compared': undefined };
  const { report } = compare(run, { ...comparator, policy }, info);
  const assessed = run.cases.map(comparator.assess);
  const keys = (test: (one: (typeof assessed)[number]['examined'][number]) => boolean): string[] =>
    assessed.filter(({ examined }) => examined.some(test)).map(({ result }) => caseKey(result));
  const result: Omit<ShardResult, 'job'> = {
    ...own,
    config: file,
    run,
    seen: Object.fromEntries(
      comparator.baselines.map(({ hardware, history }) => [hardware, history?.runs.at(-1)?.id ?? '']),
    ),
    regressed: keys(({ judgement }) => judgement?.outcome === 'worse'),
    compared: keys(({ judgement }) => judgement !== undefined),
  };
  await uploadShard(artifacts, inputs.name, result);
  return report;
}
