import type { Track } from '../model/history.ts';
import { median, present } from '../model/numbers.ts';
import { joinParams } from '../model/params.ts';
import type { Row, Status } from '../model/report.ts';
import { difference, type Series } from '../model/series.ts';
import { describeValue } from '../model/text.ts';
import { worsePercent } from '../model/units.ts';
import { percentChange } from '../stats/exact.ts';
import type { Samples, TestResult } from '../stats/history.ts';
import { inUnitOf, type LimitCheck } from './limits.ts';
import type { Gate } from './rules.ts';

/** One series of this run, with all that bears on its row. */
export interface SeriesComparison {
  series: Series;
  gate: Gate;
  /** The median of the planned launches, then each further launch. Empty for a null size. */
  attempts: number[];
  /** The history that it can be compared with. */
  track: Track | undefined;
  /** The track's values in the series' unit. */
  history: (number | null)[];
  /** The latest history under other conditions, when there is none under these. */
  unlike: Track | undefined;
  limits: LimitCheck;
  /** Set for a series that the noise model judges. */
  evidence?: Samples | undefined;
  judgement?: TestResult | undefined;
}

export type Place = Pick<Row, 'suite' | 'params' | 'hardware'>;

const RECENT_VALUES = 10;

const STATUS_OF: Record<TestResult['outcome'], Status> = {
  worse: 'regressed',
  unsure: 'unsure',
  same: 'unchanged',
  better: 'improved',
};

export function recentValues(history: (number | null)[]): number[] {
  const last = history.slice(-RECENT_VALUES);
  return last.includes(null) ? present(history).slice(-RECENT_VALUES) : present(last);
}

/** A row with nothing measured. */
export function bareRow(place: Place, status: Status, reason: string, track?: Track | Series): Row {
  return {
    suite: place.suite,
    benchmark: track?.benchmark ?? '',
    params: joinParams(place.params, track?.params ?? {}),
    hardware: place.hardware,
    metric: track?.metric ?? '',
    unit: track?.unit ?? '',
    better: track?.better ?? null,
    baseline: null,
    current: null,
    change: null,
    status,
    reason,
    level: 'fail',
    compared: false,
    limit: null,
    noise: null,
    launches: [],
    recent: [],
  };
}

/** A change under the rule's `min-change` is none. */
export function applyMinChange({ series, gate }: SeriesComparison, judgement: TestResult): TestResult {
  const floor = gate['min-change'] && inUnitOf(series, gate['min-change']);
  const change = Math.abs(judgement.current - judgement.baseline);
  if (floor === undefined || change >= floor || judgement.outcome === 'same') return judgement;
  return { ...judgement, outcome: 'same', reason: `under the min-change of ${describeValue(floor, series.unit)}` };
}

function statusOf(
  { series, gate, attempts, track, unlike, judgement }: SeriesComparison,
  whyNew: string,
): [Status, string] {
  if (judgement) return [STATUS_OF[judgement.outcome], judgement.reason];
  if (attempts.length === 0) return [track ? 'info' : 'new', 'null in this run, so not compared'];
  if (unlike) return ['incomparable', difference(unlike, series) ?? ''];
  if (!track) return ['new', whyNew];
  return ['info', gate.better || series.info ? '' : 'its direction is not known: set `better` in a rule'];
}

export function seriesRow(place: Place, examined: SeriesComparison, whyNew: string): Row {
  const { series, gate, limits, judgement } = examined;
  const [status, reason] = statusOf(examined, whyNew);
  const row = bareRow(place, status, reason, series);
  const percent = (factor: number | null | undefined): number | null =>
    factor && gate.better ? Math.round(worsePercent(factor, gate.better) * 1e9) / 1e9 : null;
  row.better = gate.better;
  row.level = gate.level === 'info' && limits.checked ? gate.limitLevel : gate.level;
  row.launches = present(series.values);
  row.recent = recentValues(examined.history);
  row.baseline = judgement?.baseline ?? row.recent.at(-1) ?? null;
  row.current = judgement?.current ?? (row.launches.length > 0 ? median(row.launches) : null);
  row.limit = percent(judgement?.limit);
  row.noise = percent(judgement?.noise);
  row.compared = limits.checked;
  if (row.baseline !== null && row.current !== null) {
    const change = percentChange(row.baseline, row.current);
    row.change = Number.isFinite(change) ? change : null;
    row.compared = true;
  }

  if (limits.breach && limits.held) {
    const both = status === 'regressed' || status === 'incomparable';
    return {
      ...row,
      // A limit that only warns must not hide a status that fails.
      status: status === 'incomparable' && gate.limitLevel !== 'fail' ? status : 'regressed',
      level: gate.limitLevel,
      reason: [limits.breach, both && reason].filter(Boolean).join('; '),
    };
  }
  if (status === 'regressed' || status === 'incomparable') return row;
  if (limits.breach) return { ...row, status: 'unsure', reason: `${limits.breach} at first, but not reproduced` };
  if (limits.checked && status === 'new') return { ...row, reason: `within its limits; ${reason}` };
  return row;
}
