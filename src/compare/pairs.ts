import { median } from '../model/numbers.ts';
import type { Series } from '../model/series.ts';
import { valuesIn } from '../model/series.ts';
import { describeNumber } from '../model/text.ts';
import { type Better, slowdownRatio } from '../model/units.ts';
import { testExact } from '../stats/exact.ts';
import type { TestResult } from '../stats/history.ts';
import { isSeparationEnough, MIN_PAIRS, type PairedResult, type StoppingRule, testPaired } from '../stats/paired.ts';

/** One series' values from the pairs in which both sides gave it. */
export interface Pairs {
  base: number[];
  head: number[];
}

/** A paired test, in the terms of a test against a history. */
export interface PairedTest extends TestResult {
  result: PairedResult;
}

export function pairsOf(base: Series, head: Series, unit: string): Pairs {
  const pairs: Pairs = { base: [], head: [] };
  const heads = valuesIn(head, unit);
  for (const [pair, before] of valuesIn(base, unit).entries()) {
    const after = heads[pair];
    if (before === null || typeof after !== 'number') continue;
    pairs.base.push(before);
    pairs.head.push(after);
  }
  return pairs;
}

/** For an exact series, and for zeros and negative values: it has changed if every launch says so. */
function testWithoutRatios(
  pairs: Pairs,
  better: Better,
  threshold: number,
  rule: StoppingRule,
  exact: boolean,
): PairedResult {
  const samples = { better, threshold, history: pairs.base, observed: pairs.head, steps: [], launches: [] };
  const { outcome } = testExact(samples, exact);
  const { length } = pairs.base;
  if (outcome === 'same' || outcome === 'unsure')
    return { outcome: 'same', done: exact || length >= MIN_PAIRS, pairs: length };
  if (exact || isSeparationEnough(length, rule.alpha)) return { outcome, done: true, pairs: length };
  return { outcome: outcome === 'worse' ? 'likely-worse' : 'same', done: length >= rule.maxPairs, pairs: length };
}

function reasonFor({ outcome, pairs, noise = 1, interval }: PairedResult, better: Better, rule: StoppingRule): string {
  if (outcome === 'too-noisy')
    return `too noisy to decide: pairs vary by ${describeNumber(Math.round(100 * Math.log(noise)))}%`;
  if (outcome === 'undecided' || outcome === 'likely-worse')
    return pairs >= rule.maxPairs ? 'undecided at `max-pairs`' : 'undecided when pairing ended';
  if (!rule.precision || !interval) return '';
  if (Math.sqrt(interval[1] / interval[0]) > rule.precision) return 'too noisy for the precision that was asked for';
  const slower = interval.every((ratio) => slowdownRatio(ratio, 1, better) > 1);
  return outcome === 'same' && slower ? 'worse, but within the threshold' : '';
}

export function comparePairs(
  pairs: Pairs,
  better: Better,
  threshold: number,
  rule: StoppingRule,
  exact = false,
): PairedTest {
  const hasRatios = !exact && [...pairs.base, ...pairs.head].every((value) => value > 0);
  const result = hasRatios
    ? testPaired({ ...pairs, ...rule, better, threshold })
    : testWithoutRatios(pairs, better, threshold, rule, exact);
  const { outcome, ratio, noise = null } = result;
  const baseline = median(pairs.base);
  return {
    outcome: outcome === 'worse' || outcome === 'better' || outcome === 'same' ? outcome : 'unsure',
    baseline,
    // Twelve digits undo the rounding of the logarithms.
    current: ratio ? Number((baseline * ratio).toPrecision(12)) : median(pairs.head),
    limit: threshold,
    noise,
    reason: reasonFor(result, better, rule),
    result,
  };
}
