import type { CaseComparison } from '../compare/case.ts';
import { allowedRatio } from '../compare/reference.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { slowdownRatio } from '../model/units.ts';
import { findAddedCreep } from '../stats/creep.ts';
import { percentChange } from '../stats/ratios.ts';
import { aboutSeries } from './series.ts';

/** The value on the scale of the history. Pairs take the host out of it, and have to show that it is worse. */
function currentValue({ samples, test }: SeriesComparison): number | undefined {
  if (!samples || test?.outcome === 'worse' || test?.outcome === 'better') return undefined;
  if (test?.method !== 'paired') return test?.current;
  const { baseline, current, interval } = test;
  const worse = interval?.every((bound) => slowdownRatio(bound, 1, samples.better) > 1);
  return worse ? (current / baseline) * (samples.history.findLast((value) => value !== null) ?? Number.NaN) : undefined;
}

/** For a PR that passes, and yet adds to slow creep on the baseline branch. */
export function addedCreep(cases: readonly CaseComparison[]): Caveat[] {
  return aboutSeries(
    cases,
    (one, { runs }) => {
      const current = currentValue(one);
      const creep = current !== undefined && one.samples && findAddedCreep(one.samples, current);
      if (!creep || !one.samples) return undefined;
      const { better } = one.samples;
      if (slowdownRatio(creep.to, creep.from, better) <= allowedRatio(one, better, creep.from)) return undefined;
      const change = percentChange(creep.from, creep.to);
      const { commit = '', time = '' } = runs[creep.since] ?? {};
      return `${change > 0 ? '+' : ''}${change.toFixed(1)}% since ${quote(shortCommit(commit) || time)}`;
    },
    (names) => `This PR adds to slow creep, which no single commit shows: ${names}.`,
  );
}
