import type { CaseComparison } from '../compare/case.ts';
import { inUnitOf } from '../compare/limits.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { isTooNoisy } from '../compare/status.ts';
import { isSpeed } from '../model/names.ts';
import { median, present } from '../model/numbers.ts';
import type { Caveat } from '../model/run.ts';
import { describeNumber, describeValue } from '../model/text.ts';
import { slowdownRatio, worsePercent } from '../model/units.ts';
import { launchNoise, runNoise } from '../stats/history.ts';
import { signedHistory, symmetricRatio } from '../stats/ratios.ts';
import { aboutSeries, WARNING_RATIO } from './series.ts';

/** Caveats on series whose own variation defeats the gate. */

/** Where the series usually lies, and its noise as a ratio. A series that is not gated has had no test to tell. */
function usualRange({ series, history, historyTest }: SeriesComparison): { center: number; noise: number } | undefined {
  if (historyTest?.noise) return { center: historyTest.baseline, noise: historyTest.noise };
  const past = signedHistory({ better: 'lower', history, steps: [] }, history.length);
  const launches = present(series.values);
  const between = runNoise(past);
  if (between) return { center: median(past.values.slice(-3)), noise: between };
  const within = launchNoise([launches], 0);
  return within ? { center: median(launches), noise: Math.sqrt(within) } : undefined;
}

function limitInsideNoise(comparison: SeriesComparison): string | undefined {
  const { series, gate, limits } = comparison;
  const range = limits.checked && !series.exact ? usualRange(comparison) : undefined;
  if (!range) return undefined;
  for (const name of ['min', 'max'] as const) {
    const limit = gate[name];
    const bound = limit && inUnitOf(series, limit);
    if (!bound || !(bound / range.center > 0 && symmetricRatio(bound, range.center) < range.noise)) continue;
    const usual = `${describeValue(range.center, series.unit)} ± ${describeNumber(100 * (range.noise - 1))}%`;
    return `${name} ${describeValue(bound, series.unit)}, usually ${usual}`;
  }
  return undefined;
}

function fasterRepeat({ series, gate }: SeriesComparison): string | undefined {
  if (series.values.length < 2 || !gate.better || gate.level === 'info') return undefined;
  const [first, ...later] = present(series.values);
  const factor = first && later.length > 0 ? slowdownRatio(first, median(later), gate.better) : 1;
  return factor >= WARNING_RATIO && Number.isFinite(factor) && isSpeed(series) ? `${Math.round(factor)}×` : undefined;
}

export function noiseCaveats(cases: readonly CaseComparison[]): Caveat[] {
  return [
    ...aboutSeries(
      cases,
      (one) =>
        isTooNoisy(one) && `limit ${describeNumber(worsePercent(one.test?.limit ?? 1, one.gate.better ?? 'lower'))}%`,
      (names) =>
        `Too noisy to gate, with a limit of over twice the threshold: ${names}. Pairing with the base commit needs no quiet history. If a faulty run made the history noisy, list it in \`history.ignore\`.`,
    ),
    ...aboutSeries(
      cases,
      limitInsideNoise,
      (names) => `A limit lies inside the noise, so it will fail by chance: ${names}. Move it further out.`,
    ),
    ...aboutSeries(
      cases,
      fasterRepeat,
      (names) =>
        `A repeat was many times faster than the first launch: ${names}. If it hit a prefix cache, vary the prompts with \`$PERF_SEED\` or clear the cache in \`before-each\`. If the first launch was cold, add a \`warmup\`.`,
    ),
  ];
}
