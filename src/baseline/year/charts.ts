import type { Chart } from '../../model/chart.ts';
import type { RecordedRun } from '../../model/history.ts';
import { joinParams, type Params, paramsKey } from '../../model/params.ts';
import type { Row } from '../../model/report.ts';
import { selects } from '../../model/selector.ts';
import { whyIncomparable } from '../../model/series.ts';
import type { Year, YearTrack } from '../../model/year.ts';
import { type Corrections, isNamed } from '../select.ts';
import { inUnit } from './merge.ts';

const keyOf = (hardware: string, suite: string, params: Params, series: Pick<Row, 'benchmark' | 'metric'>): string =>
  `${hardware}\0${suite}\0${series.benchmark}\0${paramsKey(params)}\0${series.metric}`;

/** Gives each chart what the years hold from before its first run, as the config's `history` corrects it. */
export function withYears(
  charts: Chart[],
  years: readonly Year[],
  { ignore, restart }: Pick<Corrections, 'ignore' | 'restart'>,
): Chart[] {
  if (years.length === 0) return charts;
  const bySeries = new Map<string, { runs: RecordedRun[]; track: YearTrack }[]>();
  for (const { hardware, cases } of years) {
    for (const { suite, params, runs, tracks } of cases) {
      for (const track of tracks) {
        const key = keyOf(hardware, suite, joinParams(params, track.params), track);
        bySeries.set(key, [...(bySeries.get(key) ?? []), { runs, track }]);
      }
    }
  }

  /** A restart whose commit is not among these runs may be later than all of them. */
  function restartTime(row: Row, runs: readonly RecordedRun[]): number {
    const times = restart
      .filter((selector) => selects(selector, row, 'baseline'))
      .map(({ commit }) => runs.find((run) => run.commit.startsWith(commit)))
      .map((run) => (run ? Date.parse(run.time) : Number.POSITIVE_INFINITY));
    return Math.max(0, ...times);
  }

  return charts.map((chart) => {
    const { row, conditions, runs: recent } = chart;
    const [first] = recent;
    const found = bySeries
      .get(keyOf(row.hardware, row.suite, row.params, row))
      ?.findLast(({ track }) => conditions && !whyIncomparable(track, conditions));
    if (!found || !first) return chart;
    const { runs } = found;
    const track = inUnit(found.track, row.unit);
    const start = restart.length > 0 ? restartTime(row, [...runs, ...track.steps.map(({ to }) => to)]) : 0;
    const shown = (run: RecordedRun): boolean =>
      run.time < first.time && (!start || Date.parse(run.time) >= start) && !ignore.some((name) => isNamed(run, name));
    const values = runs.map((run, index) => (shown(run) ? (track.values[index] ?? null) : null));
    const steps = track.steps.filter(({ from, to }) => shown(from) && !ignore.some((name) => isNamed(to, name)));
    const any = steps.length > 0 || values.some((value) => value !== null);
    return any ? { ...chart, older: { runs, values, steps } } : chart;
  });
}
