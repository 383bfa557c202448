import type { Policy } from '../config/config.ts';
import { present } from '../model/numbers.ts';
import { type Series, seriesKey } from '../model/series.ts';
import { worseFactor } from '../model/units.ts';
import { countNoise } from '../stats/exact.ts';
import { applyMinChange, type Comparison } from './reference.ts';
import type { SeriesComparison } from './series.ts';

/** The counts of a profile. They take no pairs: one capture of the base confirms a rise, and a second its noise. */

export interface CountContext {
  policy: Policy;
  /** By `seriesKey`, with a value for each capture of the base commit. */
  base: ReadonlyMap<string, Series> | undefined;
  /** Whether the base commit can be asked. */
  pairing: boolean;
}

export function compareCount(count: SeriesComparison, { policy, base, pairing }: CountContext): SeriesComparison {
  const { series, gate, observed, history } = count;
  const plain = { ...count, historyTest: undefined, test: undefined, need: undefined, incomparable: undefined };
  const onBase = base?.get(seriesKey(series));
  const bases = onBase?.unit === series.unit ? present(onBase.values) : [];
  const past = present(history);
  const [current, baseline] = [observed[0], bases.at(-1) ?? past.at(-1)];
  if (current === undefined || baseline === undefined || !gate.better || gate.level === 'info') return plain;

  const noise = countNoise(past, bases);
  const thresholds = noise > 0 ? [gate.threshold, policy.threshold] : [gate.threshold];
  const allowed = Math.max(noise, ...thresholds.map((one) => baseline * (worseFactor(one, 'lower') - 1)));
  const rise = gate.better === 'lower' ? current - baseline : baseline - current;
  const isConfirmed = bases.length > 0 || !pairing;
  const ratio = (amount: number): number => 1 + (amount / baseline || 0);
  const result = {
    // Fewer launches are not yet a gain, and fewer graph launches may be a loss.
    outcome: rise <= allowed + 1e-9 ? 'same' : isConfirmed ? 'worse' : 'unsure',
    baseline,
    current,
    limit: baseline > 0 ? ratio(allowed) : 1,
    noise: baseline > 0 && noise > 0 ? ratio(noise) : null,
  } as const;
  const unconfirmed = result.outcome === 'unsure' ? 'a rise that the base commit did not confirm' : '';
  const reason = unconfirmed || (noise > 0 ? 'this count varies between runs' : '');
  const test: Comparison =
    bases.length > 0
      ? { ...result, reason, method: 'paired', finding: rise > allowed ? 'worse' : 'same', pairs: 1, done: true }
      : { ...result, reason, method: 'history' };
  return { ...plain, test: applyMinChange(count, test) };
}
