import { KEPT_RUNS } from '../baseline/merge-case.ts';
import { type CaseComparison, openComparator } from '../compare/case.ts';
import type { Policy } from '../config/config.ts';
import type { CaseHistory, Track } from '../model/history.ts';
import type { CaseResult, Launch } from '../model/run.ts';
import { ATTEMPTS } from '../stats/history.ts';

/** One recorded series. The judge takes each by itself, so replaying them apart gives the rows of a whole run. */
export interface Recording {
  hardware: string;
  item: CaseHistory;
  track: Track;
  /** False for a suite that is only read. */
  launchable: boolean;
}

/** One recorded run, judged as a PR against the runs before it. */
export interface Replayed {
  /** Its id. */
  run: string;
  assessment: CaseComparison;
  /** Its value, then what stands in for each further launch, whether or not the judge asked for it. */
  offered: number[];
}

function launchOf({ benchmark, params, settings, metric, unit, better, info, exact }: Track, value: number): Launch {
  return {
    seed: 0,
    benchmarks: [{ benchmark, params, settings, work: {}, metrics: [{ metric, unit, better, info, exact, value }] }],
  };
}

/** Judges `offered` against the runs before the one at `end`, of which `measured` have a value. */
export function assessAt(
  recording: Recording,
  policy: Policy,
  end: number,
  measured: number,
  offered: number[],
): CaseComparison {
  const { hardware, item, track, launchable } = recording;
  const start = Math.max(0, end - KEPT_RUNS);
  // Launches are kept for a track's first runs, in order.
  const before = { ...track, values: track.values.slice(start, end), launches: track.launches.slice(0, measured) };
  const cases = [{ ...item, runs: item.runs.slice(start, end), tracks: [before] }];
  const history = { hardware, runs: [], cases, absorbed: [] };
  const { assess } = openComparator([{ hardware, state: 'found', history, unmeasured: 0, caveats: [] }], policy, 'pr');
  const { suite, params } = item;
  const [launches, further] = [offered.slice(0, 1).map((value) => launchOf(track, value)), offered.slice(1)];
  let result: CaseResult = { suite, params, hardware, command: launchable ? 'replay' : '', launches, retries: [] };
  for (const value of further) {
    if (!assess(result).suspect) break;
    result = { ...result, retries: [...result.retries, launchOf(track, value)] };
  }
  return assess(result);
}

/** The series' next values stand in for further launches, but for a step that real launches reproduced at the time. */
export function* replay(recording: Recording, policy: Policy): Generator<Replayed> {
  const { item, track, launchable } = recording;
  const points = track.values.flatMap((value, index) => (value === null ? [] : [{ value, index }]));
  for (const [measured, { value, index }] of points.entries()) {
    const run = item.runs[index] ?? '';
    const next = points.slice(measured, measured + (launchable && !track.exact ? ATTEMPTS : 1));
    const reproduced = launchable && track.steps.includes(run);
    const offered = reproduced ? Array<number>(ATTEMPTS).fill(value) : next.map((point) => point.value);
    yield { run, assessment: assessAt(recording, policy, index, measured, offered), offered };
  }
}
