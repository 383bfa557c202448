import { buildReport } from '../../../src/compare/report.ts';
import { parseConfig } from '../../../src/config/load.ts';
import { ancestryOf } from '../../../src/github/ancestry.ts';
import { artifactStore } from '../../../src/github/store/store.ts';
import { caseKey } from '../../../src/model/params.ts';
import { emptyRun } from '../../../src/model/run.ts';
import { loadComparator } from '../../../src/pipeline/baselines.ts';
import { compareRun } from '../../../src/pipeline/compare-run.ts';
import { record } from '../../../src/pipeline/record.ts';
import { seeded } from './server.ts';

export const MODELS = ['llama', 'qwen'];
const { policy } = parseConfig(undefined, {});
const log = { info() {}, warn() {} };

/**
 * A repository in memory, with the real stores and rules over it and no process or socket. `commits` is main, oldest
 * first; each has its true time for every model. Artifact ids are random.
 */
export function openWorld(seed) {
  const random = seeded(seed);
  const world = { commits: [], artifacts: [], recorded: [], faults: { rate: 0 }, clock: 0 };
  let [lastRun, second] = [0, 0];

  /** Fails as a call does whose retries are used up. */
  const call =
    (answer, status) =>
    async (...given) => {
      if (random() < world.faults.rate)
        throw Object.assign(new Error('A fault'), { status: status ?? world.faults.status });
      return answer(...given);
    };
  const rest = (answer, status) => call((query) => ({ data: answer(query), headers: {} }), status);
  const actions = {
    // A 404 here is tried again after a pause of seconds.
    getWorkflowRun: rest(() => ({ event: 'push' }), 403),
    getActionsCacheList: rest(() => ({ total_count: 0 })),
    listArtifactsForRepo: rest(({ name }) => {
      const artifacts = world.artifacts.filter((one) => one.name === (name ?? one.name)).toReversed();
      return { artifacts, total_count: artifacts.length };
    }),
  };
  const listCommits = rest(({ sha }) =>
    world.commits.slice(0, world.commits.findIndex((commit) => commit.sha === sha) + 1).toReversed(),
  );
  const api = { repo: {}, octokit: { rest: { actions, repos: { listCommits } } } };

  function artifactsOf(runId, sha) {
    const workflow_run = { id: runId, head_sha: sha, head_branch: 'main', repository_id: 1, head_repository_id: 1 };
    return {
      read: call(({ id }) => world.artifacts.find((one) => one.id === id).text),
      create: call(({ name, text }) => {
        const created_at = new Date(1000 * ++second).toISOString();
        return world.artifacts.push({ id: Math.floor(random() * 2 ** 31), name, text, created_at, workflow_run });
      }),
    };
  }

  /** Launches within 1% of the truth, as often as the rules ask. */
  function measure(model, ms, hardware, { compareCase }, role) {
    const launch = (seed) => {
      const metrics = [{ metric: 'ttft_ms', unit: 'ms', better: 'lower', value: ms * (0.99 + 0.02 * random()) }];
      return { seed, benchmarks: [{ benchmark: '', params: {}, settings: {}, work: {}, metrics }] };
    };
    let result = { suite: model, params: {}, hardware, command: 'bench', launches: [launch(0)], retries: [] };
    if (role === 'baseline' && compareCase(result).needsNoiseSamples)
      result = { ...result, launches: [0, 1, 2].map(launch) };
    while (compareCase(result).needsRetry)
      result = { ...result, retries: [...result.retries, launch(result.retries.length + 3)] };
    return result;
  }

  world.commit = (times) => {
    const parent = world.commits.at(-1);
    const sha = (world.commits.length + 1).toString(16).padStart(40, '0');
    world.commits.push({ sha, parents: parent ? [parent] : [], times: { ...parent?.times, ...times } });
    return world.commits.at(-1);
  };

  /** Reads the baseline of `base` and measures `times`. `finish` records, on main, and gives the report. */
  world.start = async ({ role, base, times, hardware, models = MODELS }) => {
    const job = { runId: ++lastRun, attempt: 1, hasArtifacts: true };
    const commit = role === 'baseline' ? base.sha : 'f'.repeat(40);
    const target = { role, branch: 'main', commit, base: async () => base.sha };
    const ancestry = ancestryOf(api, target.base);
    const store = artifactStore({ api, artifacts: artifactsOf(job.runId, commit), ancestry, job, target, log }, '');
    const comparator = await loadComparator(store, [hardware], policy, role);
    const run = {
      ...emptyRun(),
      cases: models.map((model) => measure(model, times[model], hardware, comparator, role)),
      declared: MODELS.map((suite) => caseKey({ suite, params: {} })),
    };
    return async function finish(factsOf = (rows) => ({ rows })) {
      const info = { name: '', role, commit, branch: 'main', time: new Date(1e12 + 1000 * ++second + world.clock) };
      const comparison = compareRun(run, comparator, info);
      const { failures } = await record({ run, comparator }, info, { store, runName: String(job.runId), log });
      if (role === 'baseline' && failures.length === 0) world.recorded.push({ hardware, commit, models });
      const { rows, acceptance } = factsOf(comparison.rows);
      return buildReport(info, { ...comparison, rows }, { failures, acceptance });
    };
  };
  return world;
}
