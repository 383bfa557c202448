import type { CaseHistory, History, RecordedRun, Track } from '../model/history.ts';
import { median, present } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import { ATTEMPTS } from '../stats/history.ts';
import type { CaseComparison } from './case.ts';
import type { SeriesComparison } from './series-row.ts';

/** The change was seen in every attempt, or needs no second look. */
export function isStep({ series, judgement, attempts }: SeriesComparison): boolean {
  const changed = judgement?.outcome === 'worse' || judgement?.outcome === 'better';
  return changed && (series.exact || attempts.length >= ATTEMPTS);
}

function trackOf(examined: SeriesComparison, planned: number, run: string): Track {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, values } = examined.series;
  const launches = present(values);
  const value = examined.judgement?.current ?? (launches.length > 0 ? median(launches) : null);
  return {
    benchmark,
    params,
    metric,
    unit,
    better,
    info,
    exact,
    settings,
    work,
    values: [value],
    // Further launches are taken because a value was odd, so they would overstate the noise.
    launches: planned > 1 && !exact ? [launches.slice(0, planned)] : [],
    steps: isStep(examined) ? [run] : [],
  };
}

/**
 * What a run adds to one hardware key's history; undefined when it has nothing valid. Failed cases are left out, and
 * so are suspects that could not be launched again, which may be flukes.
 */
export function toHistoryEntry(
  hardware: string,
  assessments: readonly CaseComparison[],
  options: { run: RecordedRun; declared: ReadonlySet<string>; history: History | undefined },
): History | undefined {
  const { run, declared, history } = options;
  const measured = assessments
    .filter(({ result, failure, suspect }) => result.hardware === hardware && !result.skipped && !failure && !suspect)
    .map(({ result, examined }): CaseHistory => {
      const tracks = examined.map((one) => trackOf(one, result.launches.length, run.id));
      return { suite: result.suite, params: result.params, runs: [run.id], tracks };
    });
  const retired = (history?.cases ?? [])
    .filter((item) => !item.retired && !declared.has(caseKey(item)))
    .map(({ suite, params }): CaseHistory => ({ suite, params, runs: [], retired: run.id, tracks: [] }));
  return measured.length > 0 ? { hardware, runs: [run], cases: [...measured, ...retired], absorbed: [] } : undefined;
}
