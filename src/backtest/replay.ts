import { KEPT_RUNS } from '../baseline/merge-case.ts';
import { type CaseComparison, compareSamples } from '../compare/case.ts';
import type { Policy } from '../config/config.ts';
import type { CaseHistory, Track } from '../model/history.ts';
import { seriesKey } from '../model/series.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/history.ts';

/** One recorded series. Each is tested by itself, so replaying them apart gives the rows of a whole run. */
export interface Recording {
  hardware: string;
  item: CaseHistory;
  track: Track;
  /** False for a suite that is only read. */
  launchable: boolean;
}

/** One recorded run, compared as a PR with the runs before it. */
export interface Replayed {
  /** Its id. */
  run: string;
  comparison: CaseComparison;
  /** Its value, then what stands in for each retry, whether or not the test asked for it. */
  offered: number[];
}

/** Compares `offered` with the runs before the one at `end`, of which `measured` have a value. */
export function compareAt(
  { hardware, item, track, launchable }: Recording,
  policy: Policy,
  end: number,
  measured: number,
  offered: number[],
): CaseComparison {
  const start = Math.max(0, end - KEPT_RUNS);
  // Launches are kept for a track's first runs, in order.
  const before = { ...track, values: track.values.slice(start, end), launches: track.launches.slice(0, measured) };
  const past = { ...item, runs: item.runs.slice(start, end), tracks: [before] };
  for (let retries = 0; ; retries++) {
    const series = new Map([[seriesKey(track), { ...track, values: offered.slice(0, retries + 1) }]]);
    const subject = { suite: item.suite, params: item.params, hardware, series, planned: 1, retries, launchable };
    const comparison = compareSamples(subject, { past, runs: [], policy, role: 'pr' });
    if (!comparison.needsRetry || retries + 1 >= offered.length) return comparison;
  }
}

/** The series' next values stand in for retries, but for a step that real launches confirmed at the time. */
export function* replay(recording: Recording, policy: Policy): Generator<Replayed> {
  const { item, track, launchable } = recording;
  const points = track.values.flatMap((value, index) => (value === null ? [] : [{ value, index }]));
  for (const [measured, { value, index }] of points.entries()) {
    const run = item.runs[index] ?? '';
    const next = points.slice(measured, measured + (launchable && !track.exact ? SAMPLES_TO_CONFIRM : 1));
    const confirmed = launchable && track.steps.includes(run);
    const offered = confirmed ? Array<number>(SAMPLES_TO_CONFIRM).fill(value) : next.map((point) => point.value);
    yield { run, comparison: compareAt(recording, policy, index, measured, offered), offered };
  }
}
