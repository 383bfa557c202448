import { decodeHistory, encodeHistory } from '../../src/baseline/format.ts';
import { emptyHistory, mergeHistories } from '../../src/baseline/merge.ts';
import { headline } from '../../src/comment/headline.ts';
import { buildReport } from '../../src/compare/report.ts';
import { failsGate } from '../../src/compare/verdict.ts';
import { parseConfig } from '../../src/config/load.ts';
import { traitsOf } from '../../src/model/names.ts';
import { caseKey } from '../../src/model/params.ts';
import { emptyRun } from '../../src/model/run.ts';
import { loadComparator } from '../../src/pipeline/baselines.ts';
import { compareRun } from '../../src/pipeline/compare-run.ts';
import { record } from '../../src/pipeline/record.ts';

const log = { info() {}, warn() {} };

/** A number is a `ttft_ms`. In an object, all but `settings`, `work` and `digest` are metrics. */
function launchOf(given, seed) {
  const { settings = {}, work = {}, digest, ...values } = typeof given === 'number' ? { ttft_ms: given } : given;
  const metrics = Object.entries(values).map(([metric, value]) => ({
    metric,
    value,
    ...traitsOf(metric),
    ...(metric.startsWith('p99') && { info: true }),
  }));
  const output = typeof digest === 'function' ? digest(seed) : digest;
  return { seed, benchmarks: [{ benchmark: '', params: {}, settings, work, metrics, digest: output }] };
}

/**
 * A baseline branch in memory, under the real rules and the stored format. `main` and `pr` take a result, or a list of
 * cases: `{ gives, base, ...fields of a CaseResult }`. `gives` may list the planned launches, and `base` turns on pairs.
 */
export function branch(config = {}) {
  let [stored, commits] = [undefined, 0];
  const commitOf = (number) => number.toString(16).padStart(7, '0').padEnd(40, 'f');
  const history = () => stored && decodeHistory(stored, 'the store');
  const store = {
    async load(hardware) {
      const { runs = [], failures } = history() ?? {};
      const found = runs.length > 0;
      const state = found ? 'found' : 'first-run';
      return { hardware, state, history: found ? history() : undefined, failures, unmeasured: 0, caveats: [] };
    },
    async record(entry) {
      stored = encodeHistory(mergeHistories(history() ?? emptyHistory('H100'), entry));
      return [];
    },
    lineage: async () => Array.from({ length: commits }, (_, age) => commitOf(commits - age)),
  };

  function measure({ gives = [], base, ...fields }, { compareCase }) {
    const planned = [gives].flat();
    const id = { suite: 'decode', params: {}, hardware: 'H100', command: 'bench', pairingMode: base && 'auto' };
    let result = { ...id, launches: planned.map(launchOf), retries: [], ...fields };
    for (let seed = 100; base && compareCase(result).need; seed++) {
      const { base: bases = [], head = [] } = result.pairing ?? {};
      const pairing = { base: [...bases, launchOf(base, seed)], head: [...head, launchOf(planned.at(-1), seed)] };
      result = { ...result, pairing: { ...pairing, rule: { alpha: 0.01, maxPairs: 30 } } };
    }
    while (compareCase(result).needsRetry)
      result = { ...result, retries: [...result.retries, launchOf(planned.at(-1), 10 + result.retries.length)] };
    return result;
  }

  async function run(role, given, facts) {
    const { policy } = parseConfig({ path: 'perf.yml', text: JSON.stringify(self.config) }, {});
    if (role === 'baseline') commits++;
    const comparator = await loadComparator(store, ['H100'], policy, role);
    const cases = (Array.isArray(given) ? given : [{ gives: given }]).map((one) => measure(one, comparator));
    const measured = { ...emptyRun(), cases, declared: cases.map(caseKey), machines: { H100: cases[0].machine } };
    const info = { name: '', role, commit: commitOf(commits), branch: 'main', time: new Date(1e12) };
    const report = buildReport(info, compareRun(measured, comparator, info), facts);
    await record({ run: measured, comparator }, info, {
      store,
      runName: String(commits),
      log,
      parent: () => undefined,
    });
    const warnings = report.caveats.filter(({ level }) => level === 'warning').map(({ text }) => text);
    return {
      ...report,
      cases,
      row: report.rows[0],
      statuses: report.rows.map(({ status }) => status),
      warnings: warnings.join('\n'),
      headline: headline(report),
      fails: failsGate(report),
    };
  }

  const self = {
    config,
    history,
    commitOf,
    /** Records each in turn, and gives the last report. */
    async main(...runs) {
      const reports = [];
      for (const given of runs) reports.push(await run('baseline', given));
      return reports.at(-1);
    },
    pr: (given, facts) => run('pr', given, facts),
  };
  return self;
}

/** The report of a PR after these runs of main. */
export async function prAfter(runs, given, config) {
  const repo = branch(config);
  await repo.main(...runs);
  return repo.pr(given);
}
