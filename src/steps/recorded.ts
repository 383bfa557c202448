import { emptyRow } from '../compare/rows.ts';
import type { Change, NamedValues } from '../model/causes.ts';
import type { Chart, ChartStep } from '../model/chart.ts';
import type { History, RecordedRun } from '../model/history.ts';
import { rowKeyOnHardware } from '../model/report.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { latestIndex, latestTracks } from '../model/series.ts';
import { compareText } from '../model/text.ts';
import type { Culprit } from '../model/year.ts';
import { environmentChanges, factChanges } from '../warnings/environment.ts';

/**
 * Tells each chart the recorded run that gave its row, and adds the steps that this run confirmed. `latest` has, for
 * each hardware key, that run and a history that holds it.
 */
export function withLatestRuns(
  charts: Chart[],
  latest: readonly { history: History; run: RecordedRun | undefined }[],
): Chart[] {
  if (latest.length === 0) return charts;
  const runs = new Map(latest.map(({ history, run }) => [history.hardware, run]));
  const stepped = new Map<string, { paired: boolean }>();
  for (const { history, run } of latest) {
    const id = run?.id ?? '';
    for (const { suite, params, tracks } of history.cases) {
      for (const track of tracks.filter(({ steps }) => steps.includes(id))) {
        const row = emptyRow({ suite, params, hardware: history.hardware }, 'info', '', track);
        stepped.set(rowKeyOnHardware(row), { paired: !!track.paired?.includes(id) });
      }
    }
  }
  return charts.map((chart) => {
    const run = runs.get(chart.row.hardware);
    const step = stepped.size > 0 && stepped.get(rowKeyOnHardware(chart.row));
    if (!run || !step) return { ...chart, run };
    const paired = [...(chart.paired ?? []), ...(step.paired ? [run.id] : [])];
    return { ...chart, run, steps: [...chart.steps, run.id], paired };
  });
}

/** A report has one row for a failed case. Here each series that the case had keeps its past, and is marked as failed. */
export function withPastOfFailures(charts: Chart[], histories: readonly (History | undefined)[]): Chart[] {
  const isFailed = ({ row }: Chart): boolean => row.status === 'failed' && !row.metric;
  if (!charts.some(isFailed)) return charts;
  const shown = new Set(charts.map(({ row }) => rowKeyOnHardware(row)));
  const pasts = new Map<string, Chart[]>();
  for (const { hardware, runs: all, cases } of histories.filter((history) => !!history)) {
    const byId = new Map(all.map((run) => [run.id, run]));
    for (const past of cases) {
      const owner = { ...past, hardware };
      const runs = past.runs.flatMap((id) => byId.get(id) ?? []);
      for (const track of latestTracks(past).filter((one) => !isRunnerMetric(one))) {
        const { values, steps, paired } = track;
        const row = { ...emptyRow(owner, 'failed', '', track), baseline: values[latestIndex(track)] ?? null };
        if (shown.has(rowKeyOnHardware(row))) continue;
        // The whole case may have failed, or only this benchmark of it.
        const failable = [emptyRow(owner, 'failed', ''), { ...row, metric: '' }];
        for (const key of new Set(failable.map(rowKeyOnHardware)))
          pasts.set(key, [...(pasts.get(key) ?? []), { row, runs, values, steps, paired, conditions: track }]);
      }
    }
  }
  return charts.flatMap((chart) => {
    const { reason, command } = chart.row;
    const own = isFailed(chart) ? pasts.get(rowKeyOnHardware(chart.row)) : undefined;
    return own?.map((past) => ({ ...past, row: { ...past.row, reason, command } })) ?? chart;
  });
}

/** What only one of the runs recorded is no change. */
function changesBetween(from: RecordedRun, to: RecordedRun): Change[] {
  const side = (run: RecordedRun, other: RecordedRun): NamedValues => ({
    ...(other.environment && run.environment),
    ...Object.fromEntries(Object.entries(run.machine).filter(([name]) => Object.hasOwn(other.machine, name))),
  });
  // A fact is stored for each case, and mostly changes in all of them alike.
  const facts = factChanges([from.facts ?? {}], [to.facts ?? {}]).map((change) => ({
    ...change,
    name: change.name.slice(change.name.lastIndexOf('\0') + 1),
  }));
  const distinct = new Map(facts.map((change) => [JSON.stringify(change), change]));
  return [...distinct.values(), ...environmentChanges(side(from, to), side(to, from))];
}

function culpritsOf(from: RecordedRun | undefined, to: RecordedRun, bisected: readonly Culprit[]): string[] {
  if (to.pairedParent && to.pairedParent === from?.commit) return [to.commit];
  return [...new Set(bisected.filter((one) => one.to === to.id && one.from === from?.id).map(({ commit }) => commit))];
}

/** The steps of all charts, newest first. Series that moved between the same two runs share one. */
export function chartSteps(charts: readonly Chart[], bisected: readonly Culprit[] = []): ChartStep[] {
  const steps = new Map<string, ChartStep>();
  for (const [index, { row, runs, values, steps: ids, paired, older, run: latest }] of charts.entries()) {
    const add = (from: RecordedRun | undefined, to: RecordedRun): void => {
      const key = `${row.hardware}\0${from?.id}\0${to.id}`;
      const step = steps.get(key) ?? {
        from,
        to,
        paired: false,
        culprits: culpritsOf(from, to, bisected),
        changes: from ? changesBetween(from, to) : [],
        charts: [],
      };
      steps.set(key, step);
      step.paired ||= !!paired?.includes(to.id);
      step.charts.push(index);
    };
    for (const { from, to } of older?.steps ?? []) add(from, to);
    for (const id of ids) {
      const place = id === latest?.id ? runs.length : runs.findIndex((run) => run.id === id);
      const to = place === runs.length ? latest : runs[place];
      const from = runs.findLast((_, at) => at < place && values[at] !== null);
      if (to && !older?.steps.some((step) => step.to.id === id)) add(from, to);
    }
  }
  return [...steps.values()].sort((a, b) => compareText(b.to.time, a.to.time) || b.charts.length - a.charts.length);
}
