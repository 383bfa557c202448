import type { CaseComparison } from '../compare/case.ts';
import { pairedOf } from '../compare/reference.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { decideStatus } from '../compare/status.ts';
import { count } from '../model/numbers.ts';
import { slowdownRatio } from '../model/units.ts';
import { percentChange } from '../stats/ratios.ts';
import { oftenStartsSlowly } from '../stats/screen.ts';

/** What an experiment asks of a case's comparison so far. */

/** The ratio of its ends. On a noisy host, the first few pairs give intervals of millions of percent. */
const WIDEST_INTERVAL_SHOWN = 10;

/** How many times worse it looks than its reference; under 1 for a gain. */
export function slowdownOf({ gate, test }: SeriesComparison): number {
  return (test && gate.better && slowdownRatio(test.current, test.baseline, gate.better)) || 1;
}

function worstOf(series: readonly SeriesComparison[], sizeOf = slowdownOf): SeriesComparison | undefined {
  return series.reduce((worst, one) => (worst && sizeOf(worst) >= sizeOf(one) ? worst : one), series[0]);
}

/** The end of its interval that is the least slow. */
function leastSlowdownOf({ gate, test }: SeriesComparison): number {
  const [low = 0, high = Infinity] = pairedOf(test)?.interval ?? [];
  return gate.better === 'higher' ? 1 / high : low;
}

/**
 * The series that leads its case: the one nearest to a proof that it is worse, so that a noisy metric does not choose
 * the starts. With none, the slowest that is in doubt, else the slowest gain that is unproved.
 */
export function worstOpenSeries({ series }: CaseComparison): SeriesComparison | undefined {
  const open = series.filter(({ need }) => need);
  const likely = open.filter(({ test }) => pairedOf(test)?.finding === 'likely-worse');
  return (
    worstOf(likely, leastSlowdownOf) ??
    worstOf(open.filter(({ need }) => need !== 'gain')) ??
    worstOf(open) ??
    worstOf(series.filter(({ test }) => test))
  );
}

/** Whether it fails the gate, whatever is launched next. */
export function isRed({ series, needsRetry, failure }: CaseComparison): boolean {
  const fails = (one: SeriesComparison): boolean => {
    const { status, level } = decideStatus(one, { whyNew: '', unretried: false });
    return status === 'regressed' && level === 'fail';
  };
  return !failure && series.some((one) => !one.need && fails(one) && (!needsRetry || pairedOf(one.test)));
}

export function isLikelyRed({ series }: CaseComparison): boolean {
  return series.some(
    ({ need, gate, test }) => need && gate.level === 'fail' && pairedOf(test)?.finding === 'likely-worse',
  );
}

export function hasProved({ series }: CaseComparison, outcome: 'worse' | 'better'): boolean {
  return series.some(({ test }) => pairedOf(test)?.outcome === outcome);
}

/** Whether the base is far slower than both its own history and the head, as when it lacks a file that the head has. */
export function hasSlowBase({ series, machineChanges }: CaseComparison): boolean {
  const isSlow = ({ test, historyTest: past, gate: { better }, learned, pairs }: SeriesComparison): boolean => {
    if (test?.method !== 'paired' || !past || !better || !learned || !pairs) return false;
    // Such a base is slow in every launch, which one on a noisy host is not.
    const base = (better === 'lower' ? Math.min : Math.max)(...pairs.base.flat());
    const beyondHistory = slowdownRatio(base, past.baseline, better);
    if (oftenStartsSlowly(learned.noise, Math.log(beyondHistory), learned.threshold)) return false;
    // A head that was as slow in its first start shows that starts vary this much, and the history would call it red.
    const beyondHead = Math.min(...[test, past].map(({ current }) => slowdownRatio(base, current, better)));
    return test.outcome !== 'unsure' && beyondHistory > past.limit ** 2 && beyondHead > test.limit ** 2;
  };
  return machineChanges.length === 0 && series.some(isSlow);
}

/** Empty while there is no interval. */
export function describeProgress(comparison: CaseComparison): string {
  const worst = worstOpenSeries(comparison);
  const test = pairedOf(worst?.test);
  if (!worst || !test?.interval) return '';
  const [low, high] = test.interval;
  const percent = (ratio: number): string => percentChange(1, ratio).toFixed(1);
  const interval = high / low > WIDEST_INTERVAL_SHOWN ? 'still uncertain' : `${percent(low)} to ${percent(high)}`;
  const { base = [], head = [], server } = worst.pairs ?? {};
  const after = server ? count(base.length + head.length, 'start') : count(test.pairs, 'pair');
  return `${worst.series.metric} changes by ${percent(test.current / test.baseline)}% (${interval}) after ${after}`;
}
