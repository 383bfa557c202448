import { InputError } from '../model/errors.ts';
import { mean, present } from '../model/numbers.ts';
import { describeSeries, type Series } from '../model/series.ts';
import { describeNumber, describeValue, quote } from '../model/text.ts';
import { conversion, type Quantity } from '../model/units.ts';
import type { Gate } from './rules.ts';

/** What `min`, `max` and `max-cv` say of a series. They need no baseline. */
export interface LimitCheck {
  /** At least one limit was applied. */
  checked: boolean;
  /** The limit that was broken, in words. */
  breach?: string;
  /** Every sample broke it. */
  reproduced?: boolean;
  /** Another launch could clear it. */
  retry?: boolean;
  /** `max-cv` is set, and there were too few values for it. */
  tooFewForCv?: boolean;
}

const MIN_SAMPLES_FOR_CV = 3;

/** In the series' unit; undefined when the quantity measures something else. */
export function inUnitOf(series: Series, { value, unit }: Quantity): number | undefined {
  const factor = unit ? conversion(unit, series.unit) : 1;
  return factor === undefined ? undefined : value * factor;
}

function variation(values: readonly number[]): number {
  const center = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - center) ** 2, 0);
  return squares === 0 ? 0 : Math.sqrt(squares / (values.length - 1)) / Math.abs(center);
}

export function checkLimits(series: Series, gate: Gate, observed: readonly number[]): LimitCheck {
  let check: LimitCheck = { checked: false };
  if (gate.limitLevel === 'info') return check;
  for (const [name, side, sign] of [
    ['min', 'under', -1],
    ['max', 'over', 1],
  ] as const) {
    const limit = gate[name];
    if (!limit) continue;
    const bound = inUnitOf(series, limit);
    if (bound === undefined) {
      const unit = series.unit ? `is in ${quote(series.unit)}` : 'has no unit';
      throw new InputError(
        `a rule's ${quote(`${name}: ${limit.value}${limit.unit}`)} cannot apply to ${describeSeries(series)}, which ${unit}. Narrow the rule with \`metric\`, or change its unit`,
      );
    }
    const outside = observed.map((value) => sign * (value - bound) > 1e-12 * Math.abs(bound));
    check.checked = true;
    if (outside[0]) {
      const reproduced = outside.every(Boolean);
      check = {
        checked: true,
        breach: `${side} the ${name} of ${describeValue(bound, series.unit)}`,
        reproduced,
        retry: reproduced,
      };
    }
  }

  const maxCv = gate['max-cv'];
  if (maxCv === undefined) return check;
  const launches = present(series.values);
  const values = launches.length >= MIN_SAMPLES_FOR_CV ? launches : (series.samples ?? []);
  if (values.length < MIN_SAMPLES_FOR_CV) return { ...check, tooFewForCv: true };
  const spread = variation(values);
  if (spread <= maxCv) return { ...check, checked: true };
  const breach = `varies by ${describeNumber(100 * spread)}%, over the max-cv of ${describeNumber(100 * maxCv)}%`;
  return { checked: true, breach: check.reproduced ? `${check.breach}; ${breach}` : breach, reproduced: true };
}
