import type { Chart } from '../model/chart.ts';
import type { Baseline, CaseHistory, RecordedRun, Track } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import type { Row, Status } from '../model/report.ts';
import { latestIndex, seriesKey } from '../model/series.ts';
import type { CaseComparison } from './case.ts';
import { bareRow, type Place, recentValues, seriesRow } from './series-row.ts';

/** Turns one hardware key's cases into rows, each with the past that it was held against. */
export interface RowMaker {
  measured(assessment: CaseComparison): Chart[];
  /** Cases of the history that are no longer in the config. */
  removed(declared: ReadonlySet<string>): Chart[];
}

const WITH_COMMAND: Status[] = ['failed', 'regressed', 'unsure', 'missing', 'incomparable'];

/** The series that the case gave when it was last measured. */
function lastGiven(past: CaseHistory | undefined): Track[] {
  return past?.tracks.filter((track) => typeof track.values.at(-1) === 'number') ?? [];
}

export function rowMaker({ hardware, state, history }: Baseline): RowMaker {
  const byId = new Map(history?.runs.map((run) => [run.id, run]));
  const newest = history?.runs.at(-1);
  const runsOf = (past: CaseHistory | undefined): RecordedRun[] => past?.runs.flatMap((id) => byId.get(id) ?? []) ?? [];

  function chart(row: Row, runs: RecordedRun[], track?: Track, values = track?.values ?? []): Chart {
    const last = track && runs[latestIndex(track)];
    if (last && last !== newest) row.measured = { commit: last.commit, time: last.time };
    return { row, runs: track ? runs : [], values, steps: track?.steps ?? [] };
  }

  function absent(place: Place, runs: RecordedRun[], tracks: Track[], status: Status, reason: string): Chart[] {
    return tracks.map((track) => {
      const recent = recentValues(track.values);
      return chart({ ...bareRow(place, status, reason, track), baseline: recent.at(-1) ?? null, recent }, runs, track);
    });
  }

  function whyNew(past: CaseHistory | undefined): string {
    if (state === 'unreadable') return 'the baseline could not be read';
    if (state !== 'found') return 'no baseline on this hardware';
    return past ? 'a new series: no history on this hardware' : 'a new case: no history on this hardware';
  }

  function rows({ result, past, examined, failure, suspect }: CaseComparison): Chart[] {
    const runs = runsOf(past);
    if (result.skipped) {
      const skipped = absent(result, runs, lastGiven(past), 'skipped', 'left out by `only`');
      return skipped.length > 0 ? skipped : [chart(bareRow(result, 'skipped', 'left out by `only`'), [])];
    }
    const given = examined.map((one) => {
      const row = seriesRow(result, one, whyNew(past));
      if (row.status === 'regressed' && suspect && !one.series.exact && !result.pairing) {
        row.reason = [row.reason, 'it could not be launched again'].filter(Boolean).join('; ');
      }
      return chart(row, runs, one.track, one.history);
    });
    // What earlier launches showed is not cleared by a later one that failed.
    if (failure)
      return [chart(bareRow(result, 'failed', failure), []), ...given.filter(({ row }) => row.status === 'regressed')];
    const matched = new Set(examined.map(({ track }) => track));
    const unmatched = lastGiven(past).filter((track) => !matched.has(track));
    // A series that was given under other settings is not missing.
    const keys = new Set(unmatched.length > 0 ? examined.map(({ series }) => seriesKey(series)) : []);
    const gone = unmatched.filter((track) => !keys.has(seriesKey(track)));
    return [...given, ...absent(result, runs, gone, 'missing', 'the baseline has it, and this run did not give it')];
  }

  return {
    measured(assessment): Chart[] {
      const charts = rows(assessment);
      const { command } = assessment.result;
      for (const { row } of charts) if (command && WITH_COMMAND.includes(row.status)) row.command = command;
      return charts;
    },
    removed: (declared): Chart[] =>
      (history?.cases ?? [])
        .filter((past) => !past.retired && !declared.has(caseKey(past)))
        .flatMap((past) =>
          absent({ ...past, hardware }, runsOf(past), lastGiven(past), 'removed', 'no longer in the config'),
        ),
  };
}
