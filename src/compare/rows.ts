import type { Chart } from '../model/chart.ts';
import { describeFailure } from '../model/failure.ts';
import type { Baseline, CaseHistory, RecordedRun, Track } from '../model/history.ts';
import { median, present } from '../model/numbers.ts';
import { benchmarkKey, caseKey, joinParams } from '../model/params.ts';
import type { Level, Row } from '../model/report.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { latestIndex, latestTracks, type Series, seriesKey } from '../model/series.ts';
import type { Status } from '../model/status.ts';
import { worsePercent } from '../model/units.ts';
import { percentChange } from '../stats/ratios.ts';
import { describeBase } from './axis.ts';
import type { CaseComparison } from './case.ts';
import { DIGEST_METRIC, type DigestComparison } from './digests.ts';
import type { UnmeasuredComparison } from './failed-benchmarks.ts';
import { describeFailsToo } from './failures.ts';
import { toTrack } from './history-entry.ts';
import { pairedOf } from './reference.ts';
import type { CaseId, SeriesComparison } from './series.ts';
import { type CaseFacts, decideStatus, lostQuality } from './status.ts';

const RECENT_VALUES = 10;
const WITH_COMMAND: Status[] = ['failed', 'regressed', 'unsure', 'missing', 'incomparable'];

function recentValues(history: (number | null)[]): number[] {
  const last = history.slice(-RECENT_VALUES);
  return last.includes(null) ? present(history).slice(-RECENT_VALUES) : present(last);
}

/** A row with nothing measured. */
export function emptyRow(owner: CaseId, status: Status, reason: string, series?: Track | Series): Row {
  return {
    suite: owner.suite,
    benchmark: series?.benchmark ?? '',
    params: joinParams(owner.params, series?.params ?? {}),
    hardware: owner.hardware,
    metric: series?.metric ?? '',
    unit: series?.unit ?? '',
    better: series?.better ?? null,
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

function methodOf({ limits, test, pairs }: SeriesComparison, hasBoth: boolean): Row['method'] {
  if (limits.reproduced || !hasBoth) return limits.checked ? 'limit' : undefined;
  return test?.method ?? (pairs ? 'paired' : 'history');
}

export function seriesRow(owner: CaseId, comparison: SeriesComparison, facts: CaseFacts): Row {
  const { series, gate, limits, test, pairs } = comparison;
  const { status, reason, level } = decideStatus(comparison, facts);
  const percent = (ratio: number | null | undefined): number | null =>
    ratio && gate.better ? Math.round(worsePercent(ratio, gate.better) * 1e9) / 1e9 : null;
  const launches = present(series.values);
  const recent = recentValues(comparison.history);
  const baseline = test?.baseline ?? (pairs ? median(pairs.base.flat()) : recent.at(-1)) ?? null;
  const current = test?.current ?? (launches.length > 0 ? median(pairs?.head.flat() ?? launches) : null);
  const interval = pairedOf(test)?.interval;
  const change = baseline !== null && current !== null ? percentChange(baseline, current) : null;
  return {
    suite: owner.suite,
    benchmark: series.benchmark,
    params: joinParams(owner.params, series.params),
    hardware: owner.hardware,
    metric: series.metric,
    unit: series.unit,
    better: gate.better,
    baseline,
    current,
    change: Number.isFinite(change) ? change : null,
    status,
    reason,
    method: methodOf(comparison, baseline !== null && current !== null),
    interval: interval && [percentChange(1, interval[0]), percentChange(1, interval[1])],
    pairs: test ? pairedOf(test)?.pairs : pairs?.base.length,
    level,
    compared: limits.checked || change !== null,
    limit: percent(test?.limit),
    noise: percent(test?.noise),
    launches,
    recent,
  };
}

const DIGEST_STATUSES: Record<DigestComparison['outcome'], [Status, string]> = {
  same: ['unchanged', ''],
  differs: ['incomparable', 'the output differs at the same seed'],
  unstable: ['info', "the base's own output varies"],
  unproven: ['new', 'it is not known yet whether the output repeats'],
  unknown: ['new', 'the base has no digest at this seed'],
};

/** A digest has a row only where a rule names it, and fails only at level `fail`. */
function digestRow(owner: CaseId, { benchmark, params, outcome, paired }: DigestComparison, level: Level): Row {
  const [status, reason] = DIGEST_STATUSES[outcome];
  const compared = outcome === 'same' || outcome === 'differs';
  return {
    ...emptyRow(owner, outcome === 'differs' && level !== 'fail' ? 'info' : status, reason),
    benchmark,
    params: joinParams(owner.params, params),
    metric: DIGEST_METRIC,
    level: compared ? level : 'info',
    compared,
    method: compared ? (paired ? 'paired' : 'history') : undefined,
  };
}

function unmeasuredRow(owner: CaseId, { benchmark, params, outcome, reason, broken }: UnmeasuredComparison): Row {
  const why = outcome === 'skipped' ? 'skipped' : describeFailsToo('');
  const row = broken ? emptyRow(owner, 'failed', reason) : emptyRow(owner, 'skipped', `${why}: ${reason}`);
  return { ...row, benchmark, params: joinParams(owner.params, params) };
}

/** Turns one hardware key's cases into rows, each with the history that it was compared with. */
function rowBuilder({ hardware, state, history }: Baseline): {
  measured(comparison: CaseComparison): Chart[];
  removed(declared: ReadonlySet<string>): Chart[];
} {
  const byId = new Map(history?.runs.map((run) => [run.id, run]));
  const newest = history?.runs.at(-1);
  const runsOf = (past: CaseHistory | undefined): RecordedRun[] => past?.runs.flatMap((id) => byId.get(id) ?? []) ?? [];

  function chart(row: Row, runs: RecordedRun[], track?: Track, values = track?.values ?? []): Chart {
    const last = track && runs[latestIndex(track)];
    const dated =
      last && row.method !== 'paired' && last !== newest
        ? { ...row, measured: { commit: last.commit, time: last.time } }
        : row;
    return {
      row: dated,
      runs: track ? runs : [],
      values,
      steps: track?.steps ?? [],
      paired: track?.paired,
      conditions: track,
    };
  }

  function absent(owner: CaseId, runs: RecordedRun[], tracks: Track[], status: Status, reason: string): Chart[] {
    return tracks.map((track) => {
      const recent = recentValues(track.values);
      return chart({ ...emptyRow(owner, status, reason, track), baseline: recent.at(-1) ?? null, recent }, runs, track);
    });
  }

  function whyNew(past: CaseHistory | undefined): string {
    if (state === 'unreadable') return 'the baseline could not be read';
    if (state !== 'found') return 'no baseline on this hardware';
    return past ? 'a new series: no history on this hardware' : 'a new case: no history on this hardware';
  }

  function rows({
    subject,
    past,
    runs,
    series,
    digests,
    failure,
    failsToo,
    needsRetry,
    unmeasured,
  }: CaseComparison): Chart[] {
    const skip = (reason: string): Chart[] => {
      const skipped = absent(subject, runs, latestTracks(past), 'skipped', reason);
      return skipped.length > 0 ? skipped : [chart(emptyRow(subject, 'skipped', reason), [])];
    };
    if (subject.skipped) return skip(subject.skipped);
    if (failsToo !== undefined) return skip(describeFailsToo(failsToo));
    const changed = digests.some(({ outcome, level }) => outcome === 'differs' && level === 'fail');
    const wrong = lostQuality(series) ?? (changed ? 'the output changed' : undefined);
    const facts = { whyNew: whyNew(past), unretried: needsRetry, wrong };
    const given = series.map((one) => chart(seriesRow(subject, one, facts), runs, one.track, one.history));
    // A later launch that failed does not clear what earlier ones showed.
    if (failure)
      return [
        chart(emptyRow(subject, 'failed', describeFailure(failure)), []),
        ...given.filter(({ row }) => row.status === 'regressed'),
      ];
    const failed = new Set(unmeasured.filter(({ outcome }) => outcome === 'failed').map(benchmarkKey));
    const matched = new Set(series.map(({ track }) => track));
    const gone = latestTracks(past).filter(
      (track) => !matched.has(track) && !subject.series.has(seriesKey(track)) && !failed.has(benchmarkKey(track)),
    );
    const goneKeys = new Set(gone.map(seriesKey));
    const onBase = subject.baseUnmeasured ? subject.paired?.base : undefined;
    const isDropped = (track: Track): boolean => !!onBase && !onBase.has(seriesKey(track));
    const baseOnly = [...(subject.paired?.base ?? [])].flatMap(([key, one]) =>
      subject.series.has(key) || goneKeys.has(key) || failed.has(benchmarkKey(one)) ? [] : [toTrack(one)],
    );
    return [
      ...unmeasured.map((one) => chart(unmeasuredRow(subject, one), [])),
      ...given,
      ...digests.flatMap((one) => (one.level ? chart(digestRow(subject, one, one.level), []) : [])),
      ...absent(subject, runs, gone.filter(isDropped), 'removed', 'the base commit no longer gives it either'),
      ...absent(
        subject,
        runs,
        gone.filter((track) => !isDropped(track)),
        'missing',
        'the baseline has it, and this run did not give it',
      ),
      ...absent(subject, [], baseOnly, 'missing', `${describeBase(subject)} gives it, and this run did not`),
    ];
  }

  return {
    measured(comparison): Chart[] {
      const { command } = comparison.subject;
      return rows(comparison).map((one) =>
        command && WITH_COMMAND.includes(one.row.status) ? { ...one, row: { ...one.row, command } } : one,
      );
    },
    removed: (declared): Chart[] =>
      (history?.cases ?? [])
        .filter((past) => !past.retired && !declared.has(caseKey(past)))
        .flatMap((past) =>
          absent({ ...past, hardware }, runsOf(past), latestTracks(past), 'removed', 'no longer in the config'),
        ),
  };
}

/** Built-in metrics never count as missing or compared. */
function asRunnerRow(chart: Chart): Chart[] {
  const { row } = chart;
  if (row.current === null) return [];
  const status = row.status === 'new' || row.status === 'incomparable' ? 'info' : row.status;
  return [{ ...chart, row: { ...row, status, compared: false } }];
}

/** The rows of the cases in their order, then those of stored cases that are no longer `declared`, then the runner's. */
export function buildRows(
  cases: readonly CaseComparison[],
  baselines: readonly Baseline[],
  declared: string[],
): Chart[] {
  const builders = new Map(baselines.map((baseline) => [baseline.hardware, rowBuilder(baseline)]));
  const charts = [
    ...cases.flatMap((comparison) => builders.get(comparison.subject.hardware)?.measured(comparison) ?? []),
    ...[...builders.values()].flatMap((builder) => builder.removed(new Set(declared))),
  ];
  return [
    ...charts.filter(({ row }) => !isRunnerMetric(row)),
    ...charts.filter(({ row }) => isRunnerMetric(row)).flatMap(asRunnerRow),
  ];
}
