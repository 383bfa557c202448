import { isDeepStrictEqual } from 'node:util';
import type { Failure } from '../compare/failures.ts';
import { parseConfig } from '../config/load.ts';
import { downloadShards, type ShardResult } from '../github/shards.ts';
import { groupBy } from '../model/groups.ts';
import { caseKey } from '../model/params.ts';
import type { Caveat, Run } from '../model/run.ts';
import { loadComparator, rewindSuspects } from '../pipeline/baselines.ts';
import { describeShard, type Shard } from '../pipeline/plan.ts';
import { type Context, openBaselines } from './context.ts';
import { configFileOf, type Measured } from './measure.ts';

interface Chosen {
  results: ShardResult[];
  failures: Failure[];
  caveats: Caveat[];
}

/** A shard's newest attempt, unless that had no baseline for a case that an earlier one found regressed. */
function attemptToUse(attempts: readonly ShardResult[]): ShardResult | undefined {
  const newest = attempts.at(-1);
  if (newest?.failure) return newest;
  return attempts.reduce<ShardResult | undefined>(
    (kept, next) => (kept?.regressed.some((key) => !next.compared.includes(key)) ? kept : next),
    undefined,
  );
}

/** Every shard of a pool that was expected, or that any shard reported from, is accounted for. */
function choose(all: readonly ShardResult[], expected: readonly Omit<Shard, 'index'>[]): Chosen {
  const chosen: Chosen = { results: [], failures: [], caveats: [] };
  const pools = groupBy([...expected, ...all.map(({ shard }) => shard)], ({ pool, count }) => `${pool}:${count}`);
  for (const { pool, count } of pools.flatMap((same) => same.slice(0, 1))) {
    for (let index = 1; index <= count; index++) {
      const shard = describeShard({ pool, index, count });
      const fail = (reason: string): number => chosen.failures.push({ what: `shard ${shard}`, reason });
      const attempts = all
        .filter((result) => describeShard(result.shard) === shard)
        .sort((a, b) => a.attempt - b.attempt);
      const used = attemptToUse(attempts);
      if (!used) fail('never reported: its job crashed, was cancelled or did not start');
      else if (used.failure) fail(used.failure);
      else chosen.results.push(used);
      if (new Set(attempts.map(({ attempt }) => attempt)).size < attempts.length) {
        fail('several jobs reported as this shard. Give each its own `shard`, such as `h100:1/1` and `a100:1/1`');
      }
      if (used && used !== attempts.at(-1)) {
        const text = `Shard \`${shard}\` keeps attempt ${used.attempt}, which regressed: the later one had no baseline to compare those cases with.`;
        chosen.caveats.push({ level: 'warning', text });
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

function mergeRuns(results: readonly ShardResult[], caveats: readonly Caveat[]): Run {
  const runs = results.map(({ run }) => run);
  const declared = [...new Set(runs.flatMap((run) => run.declared))];
  const order = new Map(declared.map((key, index) => [key, index]));
  const cases = runs
    .flatMap((run) => run.cases)
    .sort(
      (a, b) => a.hardware.localeCompare(b.hardware) || (order.get(caseKey(a)) ?? 0) - (order.get(caseKey(b)) ?? 0),
    );
  return {
    cases,
    declared,
    machines: Object.assign({}, ...runs.map((run) => run.machines)),
    caveats: [...caveats, ...runs.flatMap((run) => run.caveats)],
    seconds: runs.reduce((sum, run) => sum + run.seconds, 0),
  };
}

/** `mode: report`: the shards of this run as one, under this job's config, or theirs where it has none. */
export async function gather(context: Context): Promise<Measured & { failures: Failure[] }> {
  const { inputs, artifacts, job } = context;
  const downloaded = await downloadShards(artifacts, inputs.name);
  const { results, failures, caveats } = choose(downloaded.results, inputs.expect);
  failures.push(...downloaded.problems.map((reason) => ({ what: 'shards', reason })));
  const [first] = results;
  const file = (inputs.config && first?.config ? undefined : configFileOf(context)) ?? first?.config;
  const { policy } = parseConfig(file, { ...first?.inputs, ...inputs.overrides });
  if (results.some((result) => !isDeepStrictEqual(result.inputs, first?.inputs))) {
    const text =
      "The shards have different `threshold`, `rules` or `min-compared`, and the first shard's apply to all. Use rules with `hardware`.";
    caveats.push({ level: 'warning', text });
  }

  // What was measured decides whether this is the branch's own commit, not what this job has checked out.
  const checkedOut =
    results.find((result) => result.checkedOut !== job.sha && result.checkedOut)?.checkedOut ?? first?.checkedOut;
  const access = await openBaselines(context, checkedOut ?? '');
  const run = mergeRuns(results, caveats);
  const keys = run.cases.map(({ hardware }) => hardware);
  const { role } = access.target;
  const seen = results.flatMap((shard) =>
    shard.run.cases.map((result) => ({ result, run: shard.seen[result.hardware] })),
  );
  const comparator = rewindSuspects(await loadComparator(access.store, keys, policy, role), seen, role);
  const kept = new Set(results.flatMap((shard) => (shard.attempt < job.attempt ? shard.run.cases : [])));
  return { run, comparator, access, file, failures, kept };
}
