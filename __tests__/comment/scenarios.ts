import { dice } from '../../bench/simulated-branch.ts';
import { findingsOf } from '../../src/compare/acceptance.ts';
import { openComparator } from '../../src/compare/case.ts';
import { toTrack } from '../../src/compare/history-entry.ts';
import { buildReport } from '../../src/compare/report.ts';
import { withVerdict } from '../../src/compare/verdict.ts';
import { parseConfig } from '../../src/config/load.ts';
import { caseKey } from '../../src/model/params.ts';
import { emptyRun } from '../../src/model/run.ts';
import { seriesOf } from '../../src/model/series.ts';
import { compareRun } from '../../src/pipeline/compare-run.ts';

const [BASE, HEAD] = ['a1b2c3d', 'b1c2d3e'].map((start) => start.padEnd(40, '0'));
const HARDWARE = 'NVIDIA H100 NVL';
const CELLS = [1, 8, 64].flatMap((batch) => [128, 2048].map((prompt) => ({ batch, prompt })));

/**
 * A serving benchmark of six cases, through the real comparison. `slowdown` gives each case's, and those that are not 1
 * are paired if `pairs` is set. `edit` changes a case's result.
 */
function reportOf({
  slowdown = () => 1,
  pairs = 0,
  runs = 20,
  scatter = 0.004,
  accuracy = 0.81,
  edit = () => ({}),
  run = {},
}) {
  const random = dice(7);
  const launch = ({ batch, prompt }, factor, seed = 0, score = 0.81, noise = 0.004) => {
    const tpot = (8 + batch / 4) * factor * random.factor(noise);
    const metrics = [
      { metric: 'tpot_ms', unit: 'ms', better: 'lower', value: tpot },
      { metric: 'ttft_ms', unit: 'ms', better: 'lower', value: (20 + prompt / 50) * random.factor(0.004) },
      { metric: 'output_tps', unit: 'tok/s', better: 'higher', value: (1000 * batch) / tpot },
      { metric: 'accuracy', unit: '', better: 'higher', value: score },
    ];
    return { seed, benchmarks: [{ benchmark: '', params: {}, settings: {}, work: {}, metrics }] };
  };
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const recorded = times(runs, (id) => ({ id: `${id}`, commit: BASE, time: '2026-03-01T09:00:00Z', machine: {} }));
  const stored = CELLS.map((params) => {
    const launches = times(runs, () => launch(params, 1, 0, 0.81, scatter));
    return {
      suite: 'decode',
      params,
      runs: recorded.map(({ id }) => id),
      tracks: [...seriesOf(launches).values()].map(toTrack),
    };
  });
  const cases = CELLS.map((params) => {
    const factor = slowdown(params);
    const score = factor === 1 ? 0.81 : accuracy;
    const pairing = {
      base: times(pairs, (seed) => launch(params, 1, seed)),
      head: times(pairs, (seed) => launch(params, factor, seed, score)),
      commit: BASE,
      rule: { alpha: 0.001, maxPairs: 30 },
    };
    const only = JSON.stringify({ suite: 'decode', where: params });
    return {
      ...{
        suite: 'decode',
        params,
        hardware: HARDWARE,
        machine: { host: 'gpu-box-3' },
        launches: [launch(params, factor, 0, score)],
        retries: [],
      },
      command: pairs
        ? `perf-regression ab ${BASE.slice(0, 12)} --only '${only}'`
        : `python bench.py --batch ${params.batch}`,
      ...(pairs && factor !== 1 && { pairingMode: 'auto', pairing }),
      ...edit(params),
    };
  });
  const history = runs ? { hardware: HARDWARE, runs: recorded, cases: stored, absorbed: [] } : undefined;
  const baseline = { hardware: HARDWARE, state: runs ? 'found' : 'first-run', history, unmeasured: 0, caveats: [] };
  const comparator = openComparator(run.leftOut ? [] : [baseline], parseConfig(undefined, {}).policy, 'pr');
  const info = { name: '', role: 'pr', commit: HEAD, branch: 'main', time: new Date('2026-03-01T12:00:00Z') };
  const measured = { ...emptyRun(), cases, declared: cases.map(caseKey), seconds: 840, ...run };
  return buildReport(info, compareRun(measured, comparator, info));
}

const isOne = ({ batch, prompt }) => batch === 8 && prompt === 2048;
const evidence = {
  environment: [{ name: 'flashinfer', base: '0.6.8', head: '0.6.11' }],
  profile: [
    'Stream syncs per step: 4 → 8. GPU idle: 2% → 11%.',
    '`gemm_sm90_128x64`: 3.1 → 3.6 ms a step, with the same 96 calls.',
  ],
  profiles: { artifact: 9 },
};
const oneSlow = () =>
  reportOf({
    slowdown: (cell) => (isOne(cell) ? 1.12 : 1),
    pairs: 7,
    edit: (cell) => (isOne(cell) ? { evidence } : {}),
  });
const crash = {
  launches: [],
  failure: { kind: 'crash', cause: '`run` exited with code 1', output: 'torch.OutOfMemoryError: CUDA out of memory.' },
};

export const SCENARIOS = {
  clean: () => reportOf({}),
  'one slow case': oneSlow,
  'many slow cases': () => reportOf({ slowdown: ({ batch }) => 1.2 + batch / 50, pairs: 7 }),
  gain: () => reportOf({ slowdown: ({ batch }) => (batch === 64 ? 0.8 : 1) }),
  unsure: () => reportOf({ slowdown: (cell) => (isOne(cell) ? 1.07 : 1), scatter: 0.06 }),
  'wrong answer': () => reportOf({ slowdown: (cell) => (isOne(cell) ? 0.7 : 1), accuracy: 0.52, pairs: 7 }),
  crash: () => reportOf({ edit: ({ batch }) => (batch === 64 ? crash : {}) }),
  'first run': () => reportOf({ runs: 0 }),
  'not needed': () => reportOf({ run: { cases: [], seconds: 0, leftOut: [{ suite: 'decode', by: 'paths' }] } }),
  accepted() {
    const report = oneSlow();
    return withVerdict(report, { by: 'maintainer', event: '1', findings: findingsOf(report.rows) });
  },
};
