import { type Caveat, describeUnread, type Run } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import type { CaseComparison } from './case.ts';
import type { SeriesComparison } from './series.ts';

/** Warnings for metrics that can never fail, each with its remedy. */
export function ungatedMetrics(cases: readonly CaseComparison[]): Caveat[] {
  const all = cases.flatMap(({ series }) => series);
  const about = (level: Caveat['level'], some: SeriesComparison[], advice: (names: string) => string): Caveat[] => {
    const names = [...new Set(some.map(({ series }) => series.metric))];
    return names.length > 0 ? [{ level, text: advice(listSome(names.map(quote))) }] : [];
  };
  const undirected = all.filter(
    ({ series, gate, limits }) => !gate.better && !series.info && gate.limitLevel !== 'info' && !limits.checked,
  );
  return [
    ...about(
      undirected.length === all.length ? 'warning' : 'note',
      undirected,
      (names) =>
        `Shown and not gated, for lack of a direction: ${names}. Set one with a rule: \`{ metric: NAME, better: higher }\`.`,
    ),
    ...about(
      'warning',
      cases
        .flatMap(({ series, upgrade }) => (upgrade ? [] : series))
        .filter(
          ({ series, gate, track }) => track?.better && gate.better === series.better && series.better !== track.better,
        ),
      (names) => `The results no longer give ${names} the direction that the baseline has, so a slowdown could pass.`,
    ),
    ...about(
      'warning',
      all.filter(({ limits }) => limits.tooFewForCv),
      (names) =>
        `\`max-cv\` was not checked for ${names}: it needs three launches or three samples. Raise \`repeats\` to 3.`,
    ),
    ...about(
      'warning',
      all.filter(({ test }) => test?.limit === Number.POSITIVE_INFINITY),
      (names) => `A threshold of 100% or more can never fail ${names}, where higher is better. Write \`2x\` for half.`,
    ),
  ];
}

export function unreadResults({ cases }: Run): Caveat[] {
  const keys = cases.flatMap(({ launches }) => launches[0]?.benchmarks.flatMap(({ unread }) => unread ?? []) ?? []);
  return keys.length > 0 ? [{ level: 'warning', text: describeUnread(keys) }] : [];
}
