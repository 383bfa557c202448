import type { Chart } from '../src/model/chart.ts';
import type { RecordedRun } from '../src/model/history.ts';
import { median } from '../src/model/numbers.ts';
import type { Report, Row } from '../src/model/report.ts';

const METRICS = [
  { metric: 'ttft_ms', unit: 'ms', better: 'lower', scale: 0.4 },
  { metric: 'tbt_ms', unit: 'ms', better: 'lower', scale: 0.05 },
  { metric: 'throughput_tps', unit: 'tok/s', better: 'higher', scale: 9 },
  { metric: 'e2e_ms', unit: 'ms', better: 'lower', scale: 6 },
] as const;
const BATCHES = [1, 8, 32, 64, 256];
const PROMPTS = [128, 512, 2048, 8192, 32768];
const GPUS = ['NVIDIA H100 NVL 94GB', 'NVIDIA A100 80GB'];
const RUNS = 100;
const WEEKS = 43;

/**
 * An invented report of 100 series for each model and GPU type, with a year of history. It has a slowdown at the
 * largest batch, a step that came with a driver, and an older one that came with a package.
 */
export function sample(models: number, gpus = 1): { report: Report; charts: Chart[] } {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const jitter = (): number => 1 + (random() + random() + random() - 1.5) / 50;
  const commit = (): string => Array.from({ length: 40 }, () => Math.floor(random() * 16).toString(16)).join('');
  const time = (run: number): string =>
    new Date(Date.UTC(2026, 0, 5, 9) + Math.round(run * 17) * 3_600_000).toISOString();
  const runs = Array.from({ length: RUNS }, (_, i): RecordedRun => {
    return {
      id: `run-${i}`,
      commit: commit(),
      time: time(i),
      machine: { host: 'gpu-1', driver: i < 62 ? '560.35' : '570.86' },
      environment: { torch: '2.9.1', flashinfer: '0.6.11' },
    };
  });
  const olderRun = (week: number): RecordedRun => ({
    id: `week-${week}`,
    commit: commit(),
    time: time(((week - WEEKS) * 168) / 17),
    machine: { host: 'gpu-1', driver: '560.35' },
    environment: { torch: '2.9.1', flashinfer: week < 20.4 ? '0.6.8' : '0.6.11' },
  });
  const weekly = Array.from({ length: WEEKS }, (_, week) => olderRun(week));
  const [from, to] = [olderRun(20.3), olderRun(20.5)];
  to.pairedParent = from.commit;

  function chartOf(
    [model, gpu]: [number, number],
    batch: number,
    prompt: number,
    kind: (typeof METRICS)[number],
    own: RecordedRun[],
  ): Chart {
    const { metric, unit, better, scale } = kind;
    const baseline =
      scale *
      Math.sqrt(batch * prompt) *
      (1 + model / 7) *
      (1 + gpu * (0.5 + batch / 300)) ** (better === 'lower' ? 1 : -1);
    const stepped = metric === 'ttft_ms' && prompt >= 2048;
    const slower = metric === 'ttft_ms' && batch === 256 && prompt > 128 && model % 10 === 0 && gpu === 0;
    const faster = better === 'higher' && batch <= 8 && prompt >= 8192 && model % 10 === 0 && gpu === 0;
    const shift = slower || faster ? 1.06 + Math.log2(prompt) / 200 : 1;
    const launches = Array.from({ length: slower ? 3 : 1 }, () => baseline * shift * jitter());
    const current = median(launches);
    const row: Row = {
      suite: 'decode',
      benchmark: '',
      params: { model: `model-${model + 1}`, batch, prompt },
      hardware: GPUS[gpu] ?? '',
      metric,
      unit,
      better,
      baseline,
      current,
      change: 100 * (current / baseline - 1),
      launches,
      recent: [],
      level: 'fail',
      compared: true,
      limit: 5,
      noise: 2.8,
      reason: '',
      status: slower ? 'regressed' : faster ? 'improved' : 'unchanged',
      command: slower ? `MATRIX_BATCH=${batch} MATRIX_PROMPT=${prompt} python bench.py` : undefined,
    };
    const values = own.map((_, i) => baseline * jitter() * (stepped && i < 62 ? 1.09 : 1));
    const after = baseline * (stepped ? 1.09 : 1);
    const before = after * (metric === 'ttft_ms' && batch >= 64 ? 0.92 : 1);
    const older = {
      runs: weekly,
      values: weekly.map((_, week) => (week <= 20 ? before : after) * jitter()),
      steps: before === after ? [] : [{ from, to, before, after }],
    };
    return { row, runs: own, values, steps: stepped ? ['run-62'] : [], older };
  }

  const charts = Array.from({ length: models * gpus }, (_, i) =>
    BATCHES.flatMap((batch) =>
      PROMPTS.flatMap((prompt) => {
        const own = [...runs];
        return METRICS.map((kind) => chartOf([Math.floor(i / gpus), i % gpus], batch, prompt, kind, own));
      }),
    ),
  ).flat();
  const rows = charts.map(({ row }) => row);
  const newest = { commit: runs.at(-1)?.commit ?? '', time: time(RUNS - 1) };
  const report: Report = {
    verdict: 'regressed',
    regressions: rows.filter(({ status }) => status === 'regressed').length,
    rows,
    name: '',
    role: 'pr',
    commit: commit(),
    branch: 'main',
    time: time(RUNS),
    minutes: 22,
    minCompared: 0,
    baselines: GPUS.slice(0, gpus).map((hardware) => ({
      hardware,
      state: 'found',
      ...newest,
      runs: RUNS,
      unmeasured: 0,
    })),
    caveats: [],
  };
  return { report, charts };
}
