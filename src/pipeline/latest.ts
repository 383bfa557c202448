import { selectHistory } from '../baseline/select.ts';
import { type CaseSamples, openComparator } from '../compare/case.ts';
import type { RunComparison, RunInfo } from '../compare/report.ts';
import type { Policy } from '../config/config.ts';
import { isStale } from '../model/chart.ts';
import { newFailure } from '../model/failure.ts';
import type { FailedCase, History, RecordedRun } from '../model/history.ts';
import { describeDuration } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import { shortCommit } from '../model/report.ts';
import { type Caveat, emptyRun } from '../model/run.ts';
import { latestTracks, seriesKey } from '../model/series.ts';
import { compareText, quote } from '../model/text.ts';
import { withLatestRuns, withPastOfFailures } from '../steps/recorded.ts';
import { isIgnored } from './baselines.ts';
import { compareRun } from './compare-run.ts';
import { baselineOf } from './offline.ts';

/** A history with its latest run, which is not among its `runs` when every case of it failed. */
interface Latest {
  history: History;
  run: RecordedRun | undefined;
  failed: FailedCase[];
}

function latestOf(history: History, policy: Policy): Latest {
  const run = history.runs.at(-1);
  const failed = history.failures?.filter((failure) => !isIgnored(failure, policy)) ?? [];
  const { commit = '', time = '' } = failed.at(-1) ?? {};
  return { history, run: time > (run?.time ?? '') ? { id: 'failed', commit, time, machine: {} } : run, failed };
}

function samplesOf({ history: { hardware, cases }, run, failed }: Latest): CaseSamples[] {
  const common = { hardware, planned: 1, retries: 0, launchable: false };
  const crashed = new Set(failed.map(caseKey));
  return [
    ...failed.map(({ suite, params, reason, output }) => ({
      ...common,
      suite,
      params,
      series: new Map(),
      failure: { ...newFailure('external', reason), output },
    })),
    ...cases
      .filter((item) => !item.retired && !crashed.has(caseKey(item)))
      .map((item) => ({
        ...common,
        suite: item.suite,
        params: item.params,
        series: new Map(latestTracks(item).map((one) => [seriesKey(one), { ...one, values: one.values.slice(-1) }])),
        reader: run?.reader ?? 0,
        skipped: item.runs.at(-1) === run?.id ? undefined : 'not in the latest run',
      })),
  ];
}

function noteIfStale({ history, run }: Latest, newest: RunInfo): Caveat[] {
  const age = newest.time.getTime() - Date.parse(run?.time ?? '');
  if (!run || !isStale(run, { commit: newest.commit, time: newest.time.toISOString() })) return [];
  const commit = run.commit && ` of ${quote(shortCommit(run.commit))}`;
  const text = `The rows of ${quote(history.hardware)} are from its own latest run${commit}, ${describeDuration(age)} before the newest.`;
  return [{ level: 'note', text }];
}

/** Each history's latest run against those before it. Cases that it did not launch are shown as skipped. */
export function compareLatest(
  histories: readonly History[],
  policy: Policy,
): { info: RunInfo; comparison: RunComparison } {
  const all = histories.map((history) => latestOf(history, policy));
  const [newest] = all.flatMap(({ run }) => run ?? []).sort((a, b) => compareText(b.time, a.time));
  const time = new Date(newest?.time ?? 0);
  const info: RunInfo = { name: '', role: 'baseline', commit: newest?.commit ?? '', branch: '', time };

  const subjects = all.flatMap(samplesOf);
  const baselines = all.map(({ history, run }) => baselineOf(selectHistory(history, { before: run?.id }).history));
  const comparator = openComparator(baselines, policy, info.role);
  const caveats = all.flatMap((latest) => noteIfStale(latest, info));
  const run = { ...emptyRun(), declared: subjects.map(caseKey), caveats };
  const comparison = compareRun(run, comparator, info, subjects.map(comparator.compareSamples));
  const charts = withPastOfFailures(
    comparison.charts,
    baselines.map(({ history }) => history),
  );
  return { info, comparison: { ...comparison, charts: withLatestRuns(charts, all) } };
}
