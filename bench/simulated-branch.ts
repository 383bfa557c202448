import { SHORT_HISTORY } from '../src/model/history.ts';
import { median } from '../src/model/numbers.ts';
import { SAMPLES_TO_CONFIRM, type TestResult, testAgainstHistory } from '../src/stats/history.ts';

/** One CI job on one host. Each call is a launch, and gives its time. */
export type Job = () => number;

export interface Dice {
  uniform(): number;
  /** A factor around 1 whose logarithm is normal with this standard deviation. */
  factor(deviation: number): number;
}

/** A Lehmer generator, which is ample for a few million draws. */
export function dice(seed: number): Dice {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  const uniform = (): number => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
  return {
    uniform,
    factor: (deviation) =>
      Math.exp(deviation * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())),
  };
}

/** One series on a baseline branch, launched and recorded as the product does at a threshold of 5%. */
export class SimulatedBranch {
  readonly past = {
    better: 'lower' as const,
    threshold: 1.05,
    history: [] as number[],
    steps: [] as number[],
    launches: [] as number[][],
  };

  private sample(observed: number[], job: Job, again: TestResult['outcome'][]): TestResult {
    for (;;) {
      const test = testAgainstHistory({ ...this.past, observed });
      if (!again.includes(test.outcome) || observed.length === SAMPLES_TO_CONFIRM) return test;
      observed.push(job());
    }
  }

  record(job: Job): void {
    const { history, steps, launches } = this.past;
    const short = history.length < SHORT_HISTORY;
    const planned = short ? [job(), job(), job()] : [job()];
    const observed = [median(planned)];
    const test = history.length > 0 ? this.sample(observed, job, ['worse', 'better']) : undefined;
    if (test?.outcome === 'worse' || test?.outcome === 'better') steps.push(history.length);
    history.push(test?.current ?? median(planned));
    if (short) launches.push(planned);
  }

  fails(job: Job): boolean {
    const { outcome, undoesLatestGain } = this.sample([job()], job, ['worse']);
    return outcome === 'worse' && !undoesLatestGain;
  }
}
