import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import type { CaseHistory } from '../model/history.ts';
import { isSpeed } from '../model/names.ts';
import { median, present } from '../model/numbers.ts';
import { joinParams } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult, Pairing } from '../model/run.ts';
import {
  describeSeries,
  difference,
  latestIndex,
  type Series,
  seriesKey,
  seriesOf,
  tracksByKey,
} from '../model/series.ts';
import { describeValue } from '../model/text.ts';
import { conversion, kindOf, worseFactor } from '../model/units.ts';
import { testExact } from '../stats/exact.ts';
import { judge, type Samples } from '../stats/history.ts';
import { testPaired } from '../stats/paired.ts';
import { checkLimits } from './limits.ts';
import { gateFor } from './rules.ts';
import { applyMinChange, type SeriesComparison } from './series-row.ts';

/** Results that parse, and yet cannot be a measurement. */
function refuseBroken({ series, gate, history }: SeriesComparison): void {
  if (gate.level === 'info') return;
  const absent = series.values.indexOf(null);
  if (absent >= 0 && present(series.values).length > 0) {
    throw new InputError(`launch ${absent + 1} did not give ${describeSeries(series)}, which another launch gave`);
  }
  if (!series.values.includes(0) || !isSpeed(series)) return;
  // A rate of errors or evictions may well fall to zero.
  if (gate.better === 'lower' && kindOf(series.unit) === 'rate') return;
  const before = history.findLast((value) => value !== null);
  if (before) {
    throw new InputError(
      `${describeSeries(series)} is zero, where the baseline has ${describeValue(before, series.unit)}: the benchmark measured nothing`,
    );
  }
}

function evidenceOf(
  { series, gate, attempts, track, history }: SeriesComparison,
  runs: readonly string[],
): Samples | undefined {
  if (!track || !gate.better || gate.level === 'info' || attempts.length === 0) return undefined;
  const factor = conversion(track.unit, series.unit) ?? 1;
  return {
    better: gate.better,
    threshold: worseFactor(gate.threshold, gate.better),
    history,
    steps: track.steps.map((id) => runs.indexOf(id)).filter((index) => index >= 0),
    launches: track.launches
      .map((run) => run.map((value) => value * factor))
      .filter((run) => run.every((value) => value > 0)),
    attempts,
  };
}

/** The noise model works on ratios, so to it a value that is not positive is a gap. */
function positive(history: (number | null)[]): (number | null)[] {
  let index = 0;
  while (index < history.length && (history[index] ?? 1) > 0) index++;
  return index === history.length ? history : history.map((value) => (value !== null && value > 0 ? value : null));
}

function judgeAgainstHistory(all: SeriesComparison[], runs: readonly string[]): void {
  const noisy: [SeriesComparison, Samples][] = [];
  for (const one of all) {
    const evidence = evidenceOf(one, runs);
    if (!evidence) continue;
    const { attempts } = evidence;
    const latest = one.history.findLast((value) => value !== null) ?? 0;
    if (one.series.exact || latest <= 0 || attempts.some((value) => value <= 0)) {
      one.judgement = applyMinChange(one, testExact(evidence, one.series.exact ?? false));
    } else {
      evidence.history = positive(one.history);
      one.evidence = evidence;
      noisy.push([one, evidence]);
    }
  }
  const judgements = judge(noisy.map(([, evidence]) => evidence));
  for (const [index, [one]] of noisy.entries()) {
    const judgement = judgements[index];
    one.judgement = judgement && applyMinChange(one, judgement);
  }
}

/** Whether a pair would settle something for this series: it is a suspect, or has no history to be held against. */
export function isOpen({ gate, judgement, track, unlike, attempts }: SeriesComparison): boolean {
  return judgement ? judgement.outcome === 'worse' : gate.level !== 'info' && !track && !unlike && attempts.length > 0;
}

function judgeAgainstBase(all: SeriesComparison[], pairing: Pairing): void {
  const [bases, heads] = [seriesOf(pairing.base), seriesOf(pairing.head)];
  for (const one of all.filter(isOpen)) {
    const { series, gate } = one;
    const valuesOf = (side: Series | undefined): number[] =>
      side && !difference(side, series)
        ? present(side.values).map((value) => value * (conversion(side.unit, series.unit) ?? 1))
        : [];
    const [before, base, head] = [
      present(series.values),
      valuesOf(bases.get(seriesKey(series))),
      valuesOf(heads.get(seriesKey(series))),
    ];
    if (!gate.better || [before, base, head].some((values) => values.length === 0 || Math.min(...values) <= 0))
      continue;
    const threshold = worseFactor(gate.threshold, gate.better);
    const evidence = { better: gate.better, threshold, unit: series.unit, before, base, head };
    one.judgement = applyMinChange(one, testPaired(evidence, one.judgement));
  }
}

/** Holds each series of a case against its history. Throws an InputError when the case must fail. */
export function examine(
  result: CaseResult,
  past: CaseHistory | undefined,
  policy: Policy,
  role: Role,
): SeriesComparison[] {
  if (result.launches.length === 0) return [];
  const tracks = tracksByKey((past?.tracks ?? []).filter((track) => latestIndex(track) >= 0));
  const all = [...seriesOf([...result.launches, ...result.retries])].map(([key, series]): SeriesComparison => {
    const { benchmark, metric } = series;
    const params = joinParams(result.params, series.params);
    const gate = gateFor(
      policy,
      { suite: result.suite, hardware: result.hardware, benchmark, metric, params },
      series,
      role,
    );
    const planned = present(series.values.slice(0, result.launches.length));
    const attempts =
      planned.length > 0 ? [median(planned), ...present(series.values.slice(result.launches.length))] : [];
    const track = tracks.get(key)?.find((one) => !difference(one, series));
    const factor = track ? (conversion(track.unit, series.unit) ?? 1) : 1;
    const values = track?.values ?? [];
    const history = factor === 1 ? values : values.map((value) => (value === null ? null : value * factor));
    const limits = attempts.length > 0 ? checkLimits(series, gate, attempts) : { checked: false };
    const examined = {
      series,
      gate,
      attempts,
      track,
      history,
      unlike: track ? undefined : tracks.get(key)?.[0],
      limits,
      evidence: undefined,
      judgement: undefined,
    };
    refuseBroken(examined);
    return examined;
  });
  judgeAgainstHistory(all, past?.runs ?? []);
  if (result.pairing) judgeAgainstBase(all, result.pairing);
  return all;
}
