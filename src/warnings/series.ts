import type { CaseComparison } from '../compare/case.ts';
import { inUnitOf } from '../compare/limits.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { traitsOf } from '../model/names.ts';
import { median, present } from '../model/numbers.ts';
import { describeCase, joinParams } from '../model/params.ts';
import { type Caveat, describeUnread, type Run } from '../model/run.ts';
import { describeValue, listSome, quote } from '../model/text.ts';
import { slowdownRatio } from '../model/units.ts';
import { CENTER_RUNS } from '../stats/history.ts';

/** From this ratio on, a difference is worth a warning whatever the rules say. */
export const WARNING_RATIO = 3;

/** One warning that names each series of which `detail` has something to say. */
export function aboutSeries(
  cases: readonly CaseComparison[],
  detail: (series: SeriesComparison, of: CaseComparison) => string | false | undefined,
  text: (names: string) => string,
): Caveat[] {
  const names: string[] = [];
  for (const comparison of cases) {
    const { suite, params } = comparison.subject;
    for (const one of comparison.failure ? [] : comparison.series) {
      const said = detail(one, comparison);
      if (!said) continue;
      const { benchmark, metric } = one.series;
      const owner = describeCase({ suite, benchmark, params: joinParams(params, one.series.params) });
      names.push(`${quote(metric)} of ${quote(owner)} (${said})`);
    }
  }
  return names.length > 0 ? [{ level: 'warning', text: text(listSome(names)) }] : [];
}

/** Tails are erratic, so it has to be 3× its usual value, and 1.5× the worst recent one. */
function tailGrowth({ series, gate, history, observed, pairs }: SeriesComparison): string | undefined {
  const { better } = gate;
  if (gate.level !== 'info' || !better || !traitsOf(series.metric, series.unit).tail) return undefined;
  const before = pairs?.base.flat() ?? present(history).slice(-CENTER_RUNS);
  const [usual, current] = [median(before), median(pairs?.head.flat() ?? observed)];
  if (!(usual > 0 && slowdownRatio(current, usual, better) >= WARNING_RATIO)) return undefined;
  if (before.some((value) => slowdownRatio(current, value, better) < WARNING_RATIO / 2)) return undefined;
  const floor = (gate['min-change'] && inUnitOf(series, gate['min-change'])) || 0;
  if (Math.abs(current - usual) < floor) return undefined;
  return `${describeValue(usual, series.unit)} to ${describeValue(current, series.unit)}`;
}

export function grownTails(cases: readonly CaseComparison[]): Caveat[] {
  return aboutSeries(
    cases,
    tailGrowth,
    (names) => `A tail that is not gated got many times worse: ${names}. A rule with \`level: fail\` gates it.`,
  );
}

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
      all.filter(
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
