import { median } from '../model/numbers.ts';
import { slowdownOf } from '../model/report.ts';
import { type Series, valuesIn } from '../model/series.ts';
import { describeNumber } from '../model/text.ts';
import type { Better } from '../model/units.ts';
import type { TestResult } from '../stats/history.ts';
import { type PairedResult, type Prior, type StoppingRule, testPaired, testSigns } from '../stats/paired.ts';
import { isOver, percentChange, signOf } from '../stats/ratios.ts';
import { toLog } from '../stats/sample.ts';
import { byStart, type LaunchId, type PairedComparison } from './reference.ts';

/** A series against launches of the base commit in this job. */

/** One series' values on both sides, by start. With no server, those at the same position are a pair. */
export interface BaseReference {
  base: number[][];
  head: number[][];
  server: boolean;
}

export interface SideSeries {
  series: Series;
  launches: readonly LaunchId[];
}

export function baseReferenceOf(base: SideSeries, head: SideSeries, unit: string): BaseReference {
  const [bases, heads] = [valuesIn(base.series, unit), valuesIn(head.series, unit)];
  if (base.launches[0]?.start !== undefined)
    return { base: byStart(bases, base.launches), head: byStart(heads, head.launches), server: true };
  const whole = (_: unknown, pair: number): boolean =>
    typeof bases[pair] === 'number' && typeof heads[pair] === 'number';
  return { base: byStart(bases.filter(whole), []), head: byStart(heads.filter(whole), []), server: false };
}

/** Whether two values differ by one step of the last digit that any launch printed, as 0.02 and 0.03 do. */
function differByLastDigit({ base, head }: BaseReference, from: number, to: number): boolean {
  const decimals = (value: number): number => {
    const [digits = '', power] = Number(value.toPrecision(12)).toExponential().split('e');
    return Math.max(0, digits.replace(/\D/g, '').length - 1 - Number(power));
  };
  const step = 10 ** -Math.max(...[...base, ...head].flat().map(decimals));
  return Math.abs(to - from) < 1.5 * step;
}

type Measured = Omit<PairedComparison, 'method' | 'outcome' | 'limit' | 'reason' | 'pairs'>;

function byRatios(reference: BaseReference, better: Better, threshold: number, rule: StoppingRule & Prior): Measured {
  const { server } = reference;
  const [base, head] = [toLog(reference.base, better), toLog(reference.head, better)];
  const result = testPaired({ ...rule, base, head, server, threshold: Math.log(threshold) });
  const { outcome, change, margin, done, next } = result;
  // Twelve digits undo the rounding of the logarithms.
  const fromLog = (log: number): number => Number(Math.exp(signOf(better) * log).toPrecision(12));
  const [baseline, current] = [fromLog(result.base), fromLog(result.base + change)];
  const ends = [fromLog(change - margin), fromLog(change + margin)].sort((a, b) => a - b) as [number, number];
  const coarse = (outcome === 'worse' || outcome === 'better') && differByLastDigit(reference, baseline, current);
  const known = Number.isFinite(margin);
  return {
    finding: coarse ? 'too-few-digits' : outcome,
    baseline,
    current,
    interval: known ? ends : undefined,
    noise: known ? Math.exp(result.noise) : null,
    done,
    next,
  };
}

/** An exact series needs one pair. For zeros and negative values, the first launches of each start are the pairs. */
function bySigns(
  reference: BaseReference,
  better: Better,
  threshold: number,
  rule: StoppingRule,
  exact: boolean,
): Measured {
  const pairs = Math.min(reference.base.length, reference.head.length);
  const [base = [], head = []] = [reference.base, reference.head].map((side) => side.slice(0, pairs).map(median));
  const [baseline, current] = [median(base), median(head)];
  const sign = signOf(better);
  const isBeyond = (from: number, to: number): boolean =>
    isOver(slowdownOf(percentChange(sign * from, sign * to), better), threshold);
  const signed = (values: number[]): number[] => values.map((value) => sign * value);
  const [from, to] = [sign * baseline, sign * current];
  const { outcome, done }: Pick<PairedResult, 'outcome' | 'done'> = exact
    ? { outcome: isBeyond(from, to) ? 'worse' : isBeyond(to, from) ? 'better' : 'same', done: true }
    : testSigns(signed(base), signed(head), isBeyond, rule);
  const lack = reference.base.length - reference.head.length;
  return {
    finding: outcome,
    baseline,
    current,
    noise: null,
    done,
    next: lack === 0 ? undefined : lack > 0 ? 'head' : 'base',
  };
}

function reasonFor(
  { finding, noise, interval, baseline, current }: Measured,
  pairs: number,
  better: Better,
  rule: StoppingRule,
): string {
  if (finding === 'too-noisy')
    return `too noisy to decide: pairs vary by ${describeNumber(Math.round(100 * Math.log(noise ?? 1)))}%`;
  if (finding === 'too-few-digits') return 'one step of the last printed digit is no proof: print more digits';
  if (finding === 'builds-differ') return 'builds of the baseline branch differ as much among themselves';
  if (finding === 'likely-better') return 'a gain that was not confirmed';
  if (finding === 'undecided' || finding === 'likely-worse')
    return pairs >= rule.maxPairs ? 'undecided at `max-pairs`' : 'undecided when pairing ended';
  if (finding === 'worse' && pairs > rule.maxPairs) return `\`max-pairs\` is too low for a red, so ${pairs} were taken`;
  if (!rule.precision || !interval) return '';
  if (Math.sqrt(interval[1] / interval[0]) > rule.precision) return 'too noisy for the precision that was asked for';
  const slower = signOf(better) * (current - baseline) > 0 && (interval[0] > 1 || interval[1] < 1);
  return finding === 'same' && slower ? 'worse, but within the threshold' : '';
}

function outcomeOf({ finding, baseline, current }: Measured, better: Better): PairedComparison['outcome'] {
  if (finding === 'worse' || finding === 'better' || finding === 'same') return finding;
  const isGain = signOf(better) * (current - baseline) < 0;
  return isGain && finding !== 'undecided' && finding !== 'too-noisy' ? 'same' : 'unsure';
}

/** The answers of each side's first start decide, since more starts would bring no other prompts. */
export function asPaired(test: TestResult): PairedComparison {
  const finding = test.outcome === 'unsure' ? 'too-few-answers' : test.outcome;
  return { ...test, method: 'paired', finding, pairs: 1, done: true };
}

export function compareWithBase(
  reference: BaseReference,
  { better, threshold, exact = false }: { better: Better; threshold: number; exact?: boolean | undefined },
  rule: StoppingRule & Prior,
): PairedComparison {
  const hasRatios =
    !exact && [...reference.base, ...reference.head].every((start) => start.every((value) => value > 0));
  const measured = hasRatios
    ? byRatios(reference, better, threshold, rule)
    : bySigns(reference, better, threshold, rule, exact);
  const pairs = Math.max(reference.base.length, reference.head.length);
  const reason = reasonFor(measured, pairs, better, rule);
  return { ...measured, method: 'paired', outcome: outcomeOf(measured, better), limit: threshold, reason, pairs };
}
