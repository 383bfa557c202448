import { isDeepStrictEqual } from 'node:util';
import { type Comparator, openComparator } from '../compare/case.ts';
import { merge, NO_RESULTS, resultsOf } from '../compare/merge.ts';
import { buildReport, type Failure, NOTHING_COMPARED } from '../compare/report.ts';
import { type ConfigFile, POLICY_INPUTS, parseConfig } from '../config/load.ts';
import { poolsOfRun, type ShardResult, type Shards, uploadShard } from '../github/shards.ts';
import { messageOf } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { Baseline } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import type { Report } from '../model/report.ts';
import { type Caveat, emptyRun, type Run } from '../model/run.ts';
import { compareText, listSome, quote } from '../model/text.ts';
import { loadComparator, rewindSuspects } from '../pipeline/baselines.ts';
import { compareRun } from '../pipeline/compare-run.ts';
import { describeShard, type Shard } from '../pipeline/plan.ts';
import { identityHider } from '../runner/secrets/text.ts';
import { secretsIn } from '../runner/secrets/variables.ts';
import { type Context, checkedOutCommit, openBaselines, reasonFor, runInfo } from './context.ts';
import { configFileOf, type Measured, measureHere } from './measure.ts';
import { isNeeded, type Needs } from './work.ts';

/**
 * `mode: measure`. Returns the shard's own report, or none where `findWork` says that the commit's results suffice.
 * Throws once the reporting job has been told why it has none.
 */
export async function measureShard(
  context: Context,
  findWork: () => Promise<Needs | 'replay' | undefined>,
): Promise<Report | undefined> {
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
  const unmeasured = { ...own, run: emptyRun(), seen: {} };
  // An earlier step may have written the config.
  const forUpload = (file?: ConfigFile): ShardResult['config'] =>
    file && { path: file.path, text: identityHider(secretsIn(context.env))(file.text) };
  async function fail(error: unknown): Promise<never> {
    await uploadShard(artifacts, inputs.name, { ...unmeasured, failure: reasonFor(context, error) });
    throw error;
  }

  const needs = await findWork().catch(fail);
  if (needs === 'replay') return undefined;
  if (needs && !isNeeded(needs)) {
    const { leftOut } = needs;
    await uploadShard(artifacts, inputs.name, {
      ...unmeasured,
      config: forUpload(configFileOf(context)),
      run: { ...emptyRun(), leftOut },
    });
    return buildReport(runInfo(context), { ...NOTHING_COMPARED, leftOut });
  }
  const { run, comparator, access, file } = await measureHere(context, needs).catch(fail);

  await uploadShard(artifacts, inputs.name, {
    ...own,
    config: forUpload(file),
    run,
    seen: Object.fromEntries(
      comparator.baselines.map(({ hardware, history }) => [hardware, history?.runs.at(-1)?.id ?? '']),
    ),
  });

  const info = runInfo(context, access.target);
  // Rules that match nothing and `min-compared` are matters of the whole matrix.
  const policy = { ...comparator.policy, rules: [], 'min-compared': undefined };
  return buildReport(info, compareRun(run, { ...comparator, policy }, info));
}

interface Chosen {
  results: ShardResult[];
  failures: Failure[];
}

/** Each shard's newest result, as it stood after this attempt of the run. */
function newestUpTo(all: readonly ShardResult[], attempt: number): ShardResult[] {
  const given = all.filter((result) => result.attempt <= attempt).sort((a, b) => a.attempt - b.attempt);
  return groupBy(given, ({ shard }) => describeShard(shard)).flatMap((attempts) => attempts.slice(-1));
}

/** Every shard of a pool that was expected, or that any shard reported from, is accounted for. */
function choose(all: readonly ShardResult[], expected: readonly Omit<Shard, 'index'>[]): Chosen {
  const chosen: Chosen = { results: [], failures: [] };
  const pools = groupBy([...expected, ...all.map(({ shard }) => shard)], ({ pool, count }) => `${pool}:${count}`);
  for (const { pool, count } of pools.flatMap((same) => same.slice(0, 1))) {
    for (let index = 1; index <= count; index++) {
      const shard = describeShard({ pool, index, count });
      const fail = (reason: string): number => chosen.failures.push({ what: `shard ${shard}`, reason });
      const attempts = all
        .filter((result) => describeShard(result.shard) === shard)
        .sort((a, b) => a.attempt - b.attempt);
      const used = attempts.at(-1);
      if (!used) fail('never reported: its job crashed, was cancelled or did not start');
      else if (used.failure) fail(used.failure);
      else chosen.results.push(used);
      if (new Set(attempts.map(({ attempt }) => attempt)).size < attempts.length) {
        fail('several jobs reported as this shard. Give each its own `shard`, such as `h100:1/1` and `a100:1/1`');
      }
    }
  }
  if (pools.length === 0) {
    chosen.failures.push({
      what: 'shards',
      reason: 'no job of this run reported with `mode: measure` and this `name`',
    });
  }
  return chosen;
}

/** Without `expect`, only the baseline branch's latest run tells which pools there should be. */
async function lostPools(
  { api, inputs }: Context,
  { results }: Shards,
  baselines: readonly Baseline[],
): Promise<Caveat[]> {
  const latest = baselines
    .flatMap(({ history }) => history?.runs.at(-1) ?? [])
    .sort((a, b) => compareText(a.time, b.time));
  const runId = Number.parseInt(latest.at(-1)?.id ?? '', 10);
  if (inputs.expect.length > 0 || !runId) return [];
  const caveat = (inconclusive: string, why: string): Caveat[] => [
    {
      level: 'warning',
      inconclusive,
      text: `${why} Re-run the jobs, or name the pools that must report in \`expect\`.`,
    },
  ];
  try {
    const lost = (await poolsOfRun(api, inputs.name, runId)).filter(
      (pool) => !results.some(({ shard }) => shard.pool === pool),
    );
    const names = listSome(
      lost.map((pool) => (pool ? `the pool ${quote(pool)}` : 'the unnamed pool')),
      8,
    );
    return names ? caveat(`no shard of ${names} reported`, `The baseline's latest run also had ${names}.`) : [];
  } catch (error) {
    return caveat(
      'a pool may be missing',
      `Could not list the pools of the baseline's latest run. ${messageOf(error)}`,
    );
  }
}

function mergeRuns(results: readonly ShardResult[], caveats: readonly Caveat[]): Run {
  const runs = results.map(({ run }) => run);
  const declared = [...new Set(runs.flatMap((run) => run.declared))];
  const order = new Map(declared.map((key, index) => [key, index]));
  const cases = runs
    .flatMap((run) => run.cases)
    .sort(
      (a, b) => a.hardware.localeCompare(b.hardware) || (order.get(caseKey(a)) ?? 0) - (order.get(caseKey(b)) ?? 0),
    );
  const leftOut = [...new Map(runs.flatMap((run) => run.leftOut ?? []).map((one) => [one.suite, one])).values()];
  return {
    cases,
    declared,
    against: runs.find((run) => run.against)?.against,
    ...(leftOut[0] && { leftOut }),
    namedFiles: [...new Set(runs.flatMap((run) => run.namedFiles ?? []))],
    machines: Object.assign({}, ...runs.map((run) => run.machines)),
    environments: Object.assign({}, ...runs.map((run) => run.environments)),
    caveats: [...caveats, ...runs.flatMap((run) => run.caveats)],
    seconds: runs.reduce((sum, run) => sum + run.seconds, 0),
  };
}

/** `mode: report`: the shards of this run as one, under this job's config, or theirs where it has none. */
export async function gatherShards(context: Context, downloaded: Shards): Promise<Measured> {
  const { inputs, job } = context;
  const { results, failures } = choose(downloaded.results, inputs.expect);
  const caveats: Caveat[] = [];
  failures.push(...downloaded.problems.map((reason) => ({ what: 'shards', reason })));
  const [first] = results;
  // This job may have no checkout, so a config that it names may be one that only the shards have.
  const leftToShards = inputs.config && (!first || first.config);
  const file = (leftToShards ? undefined : configFileOf(context)) ?? first?.config;
  const { policy } = parseConfig(file, { ...first?.inputs, ...inputs.overrides });
  if (results.some((result) => !isDeepStrictEqual(result.inputs, first?.inputs))) {
    const text =
      "The shards have different `threshold`, `rules` or `min-compared`, and the first shard's apply to all. Use rules with `hardware`.";
    caveats.push({ level: 'warning', text });
  }

  // What was measured decides whether this is the branch's own commit, not what this job has checked out.
  const checkedOut =
    results.find((result) => result.checkedOut !== job.sha && result.checkedOut)?.checkedOut ?? first?.checkedOut;
  const access = await openBaselines(context, checkedOut ?? '', results.find(({ run }) => run.against)?.run.against);
  const info = runInfo(context, access.target);
  const keys = downloaded.results.flatMap(({ run }) => run.cases.map(({ hardware }) => hardware));
  const { baselines } = await loadComparator(access.store, keys, policy, info.role);
  caveats.push(...(await lostPools(context, downloaded, baselines)));
  const comparatorOf = (shards: readonly ShardResult[]): Comparator => {
    const seen = shards.flatMap(({ run, seen }) => run.cases.map((result) => ({ result, run: seen[result.hardware] })));
    const own = [...new Set(seen.map(({ result }) => result.hardware))].flatMap((key) =>
      baselines.filter(({ hardware }) => hardware === key),
    );
    return rewindSuspects(openComparator(own, policy, info.role), seen, info.role);
  };

  // An earlier attempt may have ended before its reporting job, so its rows are worked out again.
  const attempts = [...new Set(downloaded.results.map(({ attempt }) => attempt))].sort((a, b) => a - b);
  const earlier = attempts.slice(0, -1).reduce((before, attempt) => {
    const shards = newestUpTo(downloaded.results, attempt);
    const comparison = compareRun(mergeRuns(shards, []), comparatorOf(shards), info);
    // The newest attempt has the same suites, and only their findings are wanted.
    return merge(before, { ...resultsOf(comparison, info.role), runs: [] });
  }, NO_RESULTS);
  const kept = new Set(results.flatMap((shard) => (shard.attempt < job.attempt ? shard.run.cases : [])));
  return { run: mergeRuns(results, caveats), comparator: comparatorOf(results), access, file, failures, kept, earlier };
}
