import { selectHistory } from '../baseline/select.ts';
import { type CaseSamples, openComparator } from '../compare/case.ts';
import { compareRun, type RunComparison, type RunInfo } from '../compare/report.ts';
import { emptyRow } from '../compare/rows.ts';
import type { Policy } from '../config/config.ts';
import type { Chart } from '../model/chart.ts';
import type { FailedRun, History, RecordedRun } from '../model/history.ts';
import { describeDuration } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import { rowKeyOnHardware, shortCommit } from '../model/report.ts';
import { type Caveat, emptyRun } from '../model/run.ts';
import { latestTracks, seriesKey } from '../model/series.ts';
import { quote } from '../model/text.ts';
import { baselineOf } from './offline.ts';

const DAY_MS = 86_400_000;

/** A history with its latest run, which is not among its `runs` when every case of it failed. */
interface Latest {
  history: History;
  run: RecordedRun | undefined;
  failed: FailedRun['cases'];
}

function latestOf(history: History, ignore: readonly string[]): Latest {
  const run = history.runs.at(-1);
  const { failed } = history;
  if (!failed || ignore.some((name) => name.length >= 7 && failed.commit.startsWith(name)))
    return { history, run, failed: [] };
  const { commit, time, cases } = failed;
  return { history, run: run?.time === time ? run : { id: 'failed', commit, time, machine: {} }, failed: cases };
}

function samplesOf({ history: { hardware, cases }, run, failed }: Latest): CaseSamples[] {
  const common = { hardware, planned: 1, retries: 0, launchable: false };
  const crashed = new Set(failed.map(caseKey));
  return [
    ...failed.map(({ suite, params, reason }) => ({ ...common, suite, params, series: new Map(), failure: reason })),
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
  if (!run || (run.commit === newest.commit && age < DAY_MS)) return [];
  const commit = run.commit && ` of ${quote(shortCommit(run.commit))}`;
  const text = `The rows of ${quote(history.hardware)} are from its own latest run${commit}, ${describeDuration(age)} before the newest.`;
  return [{ level: 'note', text }];
}

/** The `rowKeyOnHardware` of each series with a step at its latest run. */
function steppedIn(all: readonly Latest[]): Set<string> {
  const rows = all.flatMap(({ history: { hardware, cases }, run }) =>
    cases.flatMap((item) =>
      item.tracks
        .filter(({ steps }) => run && steps.includes(run.id))
        .map((track) => emptyRow({ ...item, hardware }, 'info', '', track)),
    ),
  );
  return new Set(rows.map(rowKeyOnHardware));
}

/** Each history's latest run against those before it. Cases that it did not launch are shown as skipped. */
export function compareLatest(
  histories: readonly History[],
  policy: Policy,
): { info: RunInfo; comparison: RunComparison } {
  const all = histories.map((history) => latestOf(history, policy.history.ignore));
  const [newest] = all.flatMap(({ run }) => run ?? []).sort((a, b) => b.time.localeCompare(a.time));
  const time = new Date(newest?.time ?? 0);
  const info: RunInfo = { name: '', role: 'baseline', commit: newest?.commit ?? '', branch: '', time };

  const subjects = all.flatMap(samplesOf);
  const baselines = all.map(({ history, run }) => baselineOf(selectHistory(history, { before: run?.id }).history));
  const comparator = openComparator(baselines, policy, info.role);
  const caveats = all.flatMap((latest) => noteIfStale(latest, info));
  const run = { ...emptyRun(), declared: subjects.map(caseKey), caveats };
  const comparison = compareRun(run, comparator, info, subjects.map(comparator.compareSamples));

  const runs = new Map(all.map((latest) => [latest.history.hardware, latest.run]));
  const stepped = steppedIn(all);
  const charts = comparison.charts.map((chart): Chart => {
    const own = runs.get(chart.row.hardware);
    const steps = own && stepped.has(rowKeyOnHardware(chart.row)) ? [...chart.steps, own.id] : chart.steps;
    return { ...chart, run: own, steps };
  });
  return { info, comparison: { ...comparison, charts } };
}
