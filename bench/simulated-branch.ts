import { median } from '../src/model/numbers.ts';
import { ATTEMPTS, judge, type Samples, SHORT_HISTORY, type TestResult } from '../src/stats/history.ts';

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
  readonly past: Omit<Samples, 'attempts'> = {
    better: 'lower',
    threshold: 1.05,
    history: [],
    steps: [],
    launches: [],
  };

  private settle(attempts: number[], job: Job, again: TestResult['outcome'][]): TestResult {
    for (;;) {
      const [judgement] = judge([{ ...this.past, attempts }]);
      if (!judgement) throw new Error('no judgement');
      if (!again.includes(judgement.outcome) || attempts.length === ATTEMPTS) return judgement;
      attempts.push(job());
    }
  }

  record(job: Job): void {
    const { history, steps, launches } = this.past;
    const short = history.length < SHORT_HISTORY;
    const planned = short ? [job(), job(), job()] : [job()];
    const attempts = [median(planned)];
    const judgement = history.length > 0 ? this.settle(attempts, job, ['worse', 'better']) : undefined;
    if (judgement?.outcome === 'worse' || judgement?.outcome === 'better') steps.push(history.length);
    history.push(judgement?.current ?? median(planned));
    if (short) launches.push(planned);
  }

  fails(job: Job): boolean {
    return this.settle([job()], job, ['worse']).outcome === 'worse';
  }
}
