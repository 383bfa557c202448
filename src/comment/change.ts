import { isSpeed } from '../model/names.ts';
import { isWorse, type Row, slowdownOf } from '../model/report.ts';
import { describeValue } from '../model/text.ts';

/** Changes in words, on the scale of time: half the throughput is 2× slower, as twice the latency is. */

/** From this ratio on, a factor reads better than a percentage. */
const MIN_FACTOR = 1.995;

/** How many times worse than its baseline a row is; under 1 when it is better. */
export function severity(row: Row): number {
  if (row.change !== null) return slowdownOf(row.change, row.better);
  return row.status === 'regressed' ? Number.MAX_VALUE : 1;
}

export function signed(value: number, digits: number): string {
  const text = Math.abs(value).toFixed(digits);
  return Number(text) === 0 ? text : `${value < 0 ? '-' : '+'}${text}`;
}

/** `12.2%`, `2.5×` or `23×`. `scale` is the ratio that chooses between percent and factor. */
export function describeRatio(ratio: number, digits = 1, scale = ratio): string {
  if (!(ratio < 1e6)) return '∞';
  return scale < MIN_FACTOR
    ? `${(100 * (ratio - 1)).toFixed(digits)}%`
    : `${Number(ratio.toFixed(ratio < 10 ? digits + 1 : 0))}×`;
}

export function directionWord(row: Row, worse: boolean): string {
  const [bad, good] = isSpeed(row) ? ['slower', 'faster'] : ['worse', 'better'];
  return worse ? bad : good;
}

/**
 * `change`, the row's own or a bound of it, as a ratio that is over 1 in the direction in which the row moved. What is
 * no speed has no scale of time: an accuracy that falls from 0.8 to 0.6 is 25% worse.
 */
function ratioOf(row: Row, change: number): number {
  const [own, factor] = [1 + Number(row.change) / 100, 1 + change / 100];
  if (own >= 1) return factor;
  return isSpeed(row) || 1 / own >= MIN_FACTOR ? 1 / Math.max(factor, 0) : 2 - factor;
}

/** The size of the row's move, if that move is news and both values are positive. */
export function notableRatio(row: Row): number | undefined {
  const { better, baseline, change, current, status } = row;
  if (!better || change === null || !(Number(baseline) > 0 && Number(current) > 0)) return undefined;
  const ratio = ratioOf(row, change);
  const notable = status === 'improved' || isWorse(row) || (status === 'unsure' && severity(row) > 1);
  return notable || ratio >= MIN_FACTOR ? ratio : undefined;
}

/** `13.1% slower`, `2× faster`, `+0.4%` for a small move of the value, or from a baseline of zero `+5 B`. */
export function describeChange(row: Row): string {
  const { change, baseline, current } = row;
  if (change === null)
    return baseline === 0 && current !== null ? `${current > 0 ? '+' : ''}${describeValue(current, row.unit)}` : '';
  const ratio = notableRatio(row);
  return ratio ? `${describeRatio(ratio)} ${directionWord(row, severity(row) > 1)}` : `${signed(change, 1)}%`;
}

/** How sure the change is, on its scale: the interval `11.4 to 13.0`, or `3 of 3 launches`. */
export function describeCertainty(row: Row): string {
  const { launches, baseline, interval, method } = row;
  const ratio = notableRatio(row);
  if (interval) {
    const [low, high] = ratio
      ? interval
          .map((bound) => ratioOf(row, bound))
          .sort((a, b) => a - b)
          .map((bound) => describeRatio(bound, 1, ratio).replace('%', ''))
      : interval.map((bound) => signed(bound, 1));
    return low === high ? '' : `${low} to ${high}`;
  }
  if (method === 'paired' || launches.length < 2 || !baseline || !isWorse(row)) return '';
  const beyond = launches.filter((value) =>
    isWorse({ ...row, change: (100 * (value - baseline)) / Math.abs(baseline) }),
  );
  return `${beyond.length} of ${launches.length} launches`;
}
