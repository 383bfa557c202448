import {
  CENTER_RUNS,
  GAIN_RUNS,
  LATEST_RUN_WEIGHT,
  MADS_IN_NOISE,
  READ_ONLY_GAIN_RUNS,
  SAME_MODE_RATIO,
  SLOW_MODE_RUNS,
} from './constants.ts';
import { launchNoise, madRatio, runNoise } from './noise.ts';
import { at, exceeds, highMedian, type SignedHistory, symmetricRatio } from './ratios.ts';

export interface BaselineEstimate {
  /** A signed value. */
  center: number;
  /** A ratio; null while too little is known. */
  noise: number | null;
  /** The threshold, or the noise where that is wider. */
  limit: number;
}

function wider(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}

/** The runs since the last step. Those that pairing put down to the host are left out, until they are the majority. */
function recentValues({ values, steps, paired }: SignedHistory): number[] {
  const first = Math.max(0, values.length - CENTER_RUNS, steps.at(-1) ?? 0);
  const recent = values.slice(first);
  if (paired.length === 0) return recent;
  const usual = recent.filter((_, age) => !paired.includes(first + age) || steps.includes(first + age));
  return 2 * usual.length >= recent.length ? usual : recent;
}

/** Where the baseline branch stands, and how far noise may move it. */
export function estimateBaseline(
  history: SignedHistory,
  launches: readonly (readonly number[])[],
  threshold: number,
  readOnly = false,
): BaselineEstimate {
  const { values } = history;
  const noise = wider(runNoise(history), launchNoise(launches, values.length));
  const limit = Math.max(threshold, noise ?? 1);
  const recent = recentValues(history);
  const latest = at(recent, recent.length - 1);
  const middle = highMedian(recent);
  // A PR is not blamed for the baseline branch's own slowdown.
  if (exceeds(latest, middle, limit)) return { center: latest, noise, limit };
  const lastingGain = Math.max(...recent.slice(readOnly ? -READ_ONLY_GAIN_RUNS : -GAIN_RUNS));
  if (exceeds(middle, lastingGain, readOnly ? limit : limit ** 2)) return { center: lastingGain, noise, limit };
  const recentNoise = noise === null ? null : Math.max(noise, madRatio(recent, middle) ** MADS_IN_NOISE);
  return {
    center: latest > middle ? middle * (1 - LATEST_RUN_WEIGHT) + latest * LATEST_RUN_WEIGHT : middle,
    noise: recentNoise,
    limit: Math.max(threshold, recentNoise ?? 1),
  };
}

/**
 * In how many separate spells the recent runs gave this slow value. The time before a gain is one, however long.
 * A spell that pairing put down to the code is no mode of the benchmark.
 */
export function slowModeCount(
  { values, steps, paired }: SignedHistory,
  value: number,
  { center, limit }: BaselineEstimate,
): number {
  const halfway = Math.sqrt(limit);
  let found = 0;
  let counted = false;
  for (let run = Math.max(0, values.length - SLOW_MODE_RUNS); run < values.length; run++) {
    const past = at(values, run);
    if (!exceeds(past, center, halfway)) counted = false;
    else if (steps.includes(run) && paired.includes(run)) counted = true;
    else if (!counted && symmetricRatio(past, value) <= SAME_MODE_RATIO) {
      counted = true;
      found++;
    }
  }
  return found;
}
