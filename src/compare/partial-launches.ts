import { median, present } from '../model/numbers.ts';
import { type Series, valuesIn } from '../model/series.ts';
import { slowdownRatio } from '../model/units.ts';
import {
  allowedRatio,
  type Comparison,
  type LaunchId,
  type PairedSeries,
  pairedOf,
  type Subject,
} from './reference.ts';

/**
 * A launch that ran only some benchmarks measures them under other conditions: with colder caches, and with nothing that
 * earlier ones left behind. It can always prove a slowdown, and clears one only where those conditions make no difference.
 */

interface Judged extends Subject {
  test: Comparison | undefined;
  need: unknown;
}

/** Whether the head's values alone are further than the threshold from its values in whole launches, either way. */
export function differsAlone(subject: Subject, alone: readonly number[], whole: readonly number[]): boolean {
  const [low = 0, high = 0] = [median(alone), median(whole)].sort((a, b) => a - b);
  if (low <= 0) return low !== high;
  return high / low > allowedRatio(subject, subject.gate.better ?? 'lower', median(whole));
}

export function looksWorse({ test, gate }: Judged): boolean {
  return !!test && !!gate.better && slowdownRatio(test.current, test.baseline, gate.better) > test.limit;
}

function valuesOf(values: Series['values'], launches: readonly LaunchId[], partial: boolean): number[] {
  return present(values.filter((_, index) => !!launches[index]?.partial === partial));
}

/** The partial pairs of one series, or the whole ones. */
function pairsOf(paired: PairedSeries, key: string, partial: boolean): PairedSeries {
  const isKept = (_: unknown, pair: number): boolean => !!paired.launches.head[pair]?.partial === partial;
  const select = (side: PairedSeries['base']): PairedSeries['base'] => {
    const series = side.get(key);
    return new Map(series && [[key, { ...series, values: series.values.filter(isKept) }]]);
  };
  const launches = { base: paired.launches.base.filter(isKept), head: paired.launches.head.filter(isKept) };
  return { ...paired, base: select(paired.base), head: select(paired.head), launches };
}

/** Judges a series by the pairs that can speak for it. `launches` gave its values before any pair. */
export function judgeByPairs<T extends Judged>(
  screened: T,
  { key, paired, launches }: { key: string; paired: PairedSeries; launches: readonly LaunchId[] },
  judge: (pairs: PairedSeries) => T,
): T & { needsWhole?: boolean } {
  const heads = paired.launches.head;
  if (!heads.some(({ partial }) => partial)) return judge(paired);
  const byWholePairs = (): T => (heads.every(({ partial }) => partial) ? screened : judge(pairsOf(paired, key, false)));
  const head = paired.head.get(key);
  const inPairs = head ? valuesIn(head, screened.series.unit) : [];
  const alone = valuesOf(inPairs, heads, true);
  if (alone.length === 0) return byWholePairs();
  const whole = [...valuesOf(screened.series.values, launches, false), ...valuesOf(inPairs, heads, false)];
  if (!differsAlone(screened, alone, whole)) return judge(paired);

  const byPartialPairs = judge(pairsOf(paired, key, true));
  const test = pairedOf(byPartialPairs.test);
  const mayBeRed = test?.outcome === 'worse' || (test && byPartialPairs.need && looksWorse(byPartialPairs));
  return mayBeRed ? byPartialPairs : { ...byWholePairs(), needsWhole: true };
}
