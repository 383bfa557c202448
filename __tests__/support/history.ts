import { emptyHistory, mergeHistories } from '../../src/baseline/merge.ts';

export const commitOf = (index) => `${String(index).padStart(7, '0')}${'c'.repeat(33)}`;

/** Run number `index` of the case that `gate` calls `a`, so many `hours` after the one before. */
export function entryAt(
  index,
  { value, unit = 'ms', step = false, settings = {}, hours = 24, params = { case: 'a' } },
) {
  const time = new Date(Date.UTC(2020, 0, 2) + index * hours * 3_600_000).toISOString();
  const run = { id: `${index}-0`, commit: commitOf(index), time, machine: {} };
  const series = { benchmark: '', params: {}, metric: 'ttft_ms', unit, better: 'lower', settings, work: {} };
  const tracks = [{ ...series, values: [value], launches: [], steps: step ? [run.id] : [] }];
  return { ...emptyHistory('H100'), runs: [run], cases: [{ suite: 'decode', params, runs: [run.id], tracks }] };
}

/** The history that so many runs leave. */
export function historyOf(runs, describeRun) {
  const entries = Array.from({ length: runs }, (_, index) => entryAt(index, describeRun(index)));
  return entries.reduce((history, entry) => mergeHistories(history, entry));
}
