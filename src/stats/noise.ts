import { RUNS_WITH_LAUNCHES, SHORT_HISTORY } from '../model/history.ts';
import { CHANGES_IN_NOISE, MIN_REVERTED_STEPS, NOISE_RUNS, OUTLIER_MADS } from './constants.ts';
import { at, lowMedian, type SignedHistory, symmetricRatio } from './ratios.ts';

/** Steps of which the very next run took back half or more. The retries agreed, so it was the host and not the code. */
function revertedSteps({ values, steps, paired }: SignedHistory): number {
  let found = 0;
  let revert = 0;
  for (const step of steps) {
    const before = at(values, step - 1);
    const kept = (at(values, step + 1) - before) / (at(values, step) - before);
    if (step === revert || paired.includes(step) || !(kept <= 0.5)) continue;
    found++;
    revert = step + 1;
  }
  return found;
}

/** The noise between runs, as a ratio. Null with fewer than two changes, since a single one may be a step. */
export function runNoise(history: SignedHistory): number | null {
  const { values, steps, paired } = history;
  const hostsDiffer = revertedSteps(history) >= MIN_REVERTED_STEPS;
  const changes: number[] = [];
  for (let run = Math.max(1, values.length - NOISE_RUNS + 1); run < values.length; run++) {
    const isStep = steps.length > 0 && steps.includes(run) && (!hostsDiffer || paired.includes(run));
    if (!isStep) changes.push(symmetricRatio(values[run] as number, values[run - 1] as number));
  }
  if (changes.length < 2) return null;
  const usual = lowMedian(changes) ** CHANGES_IN_NOISE;
  // Retries run on the same host, so they do not average out host noise: double the margin. Alternating hosts make
  // every change large, so the whole range of the values caps it.
  const range = (): number => symmetricRatio(Math.max(...values), Math.min(...values));
  const noise = hostsDiffer ? Math.min(usual ** 2, range() ** CHANGES_IN_NOISE) : usual;
  // One outlier makes two changes, which in a short history are most of them.
  return values.length < SHORT_HISTORY ? trimOutlier(noise, values) : noise;
}

/** The median absolute deviation from `center`, as a ratio. */
export function madRatio(values: readonly number[], center: number): number {
  return lowMedian(values.map((value) => symmetricRatio(value, center)));
}

/** A spread of a few values, narrowed where one outlier causes it. */
export function trimOutlier(spread: number, values: readonly number[]): number {
  return Math.min(spread, (madRatio(values, lowMedian(values)) ** 2) ** (OUTLIER_MADS / 2));
}

/** The typical range of one run's launches, as a ratio, while there are too few runs to estimate the noise from. */
export function launchNoise(launches: readonly (readonly number[])[], runs: number): number | null {
  if (runs >= RUNS_WITH_LAUNCHES) return null;
  // Of two launches, either may be an outlier.
  const ranges = launches
    .filter((values) => values.length >= 3)
    .map((values) => trimOutlier(Math.max(...values) / Math.min(...values), values));
  return ranges.length === 0 ? null : lowMedian(ranges);
}
