import type { LatencyTargets } from '../../config/config.ts';
import { InputError } from '../../model/errors.ts';
import { describeNumber } from '../../model/text.ts';
import { latenciesOf, shareOfTargets } from './metrics.ts';
import type { Completion } from './stream.ts';

export const MAX_RATE = 'max_rate';

/**
 * Every trial has the same Poisson arrivals, scaled to its rate. With fresh ones, the answer would vary by 4 to 10%
 * from seed to seed. Of the first 20,000 seeds, this one fills simulated queues most like an endless run does.
 */
export const TRIAL_ARRIVALS = 1909;
export const MIN_TRIAL_REQUESTS = 300;

/** A trial ends before an overloaded server misses a generous target, so a queue that grows is a miss as well. */
const MAX_OVERLOAD = 0.02;
/** Half of the default threshold. */
const MAX_STEP = 1.025;
const MIN_STEP = 1.002;
/** A client this busy misses targets by itself. */
const MAX_BUSY = 0.8;

export interface Trial {
  /** At most 1 when the server held the rate. */
  strain: number;
  /** By what share the rate exceeded what the server took in. */
  overload: number;
  /** The share of the time for which the client was busy. */
  busy: number;
}

/**
 * `answers` are in the order of the requests, and undefined where the server turned one away. `latency` is the share of
 * its targets that the ninth request in ten took.
 */
export function judgeTrial(
  answers: (Completion | undefined)[],
  targets: LatencyTargets<number>,
): Omit<Trial, 'busy'> & { latency: number } {
  const shares = Float64Array.from(answers, (answer) => (answer ? shareOfTargets(answer, targets) : Infinity)).sort();
  const latency = shares[Math.ceil(0.9 * shares.length) - 1] ?? Infinity;
  // The shortest wait in a stretch of requests is the queue that never drained. The first tenth meets an idle server.
  const served = answers.filter((answer) => !!answer);
  const tenth = Math.ceil(served.length / 10);
  const [early, late] = [served.slice(tenth, 2 * tenth), served.slice(-tenth)];
  const queue = (stretch: Completion[]): number =>
    stretch.reduce((least, answer) => Math.min(least, latenciesOf(answer).ttft), Infinity);
  const between = (late[0]?.sent ?? 0) - (early[0]?.sent ?? Infinity);
  const overload = between > 0 ? Math.max(0, (queue(late) - queue(early)) / between) : 0;
  return { strain: Math.max(latency, overload / MAX_OVERLOAD), overload, latency };
}

/** What is known of a case before its search. */
export interface SearchHints {
  /** Its latest `max_rate`. */
  from?: number | undefined;
  /** Its threshold, as a factor. */
  threshold?: number | undefined;
}

export interface SearchedServer {
  trial(rate: number): Promise<Trial>;
  /** Requests a second, when many come at once. */
  throughput(): Promise<number>;
  /** Whether requests meet the targets when they come one at a time. */
  meetsWhenIdle(): Promise<boolean>;
}

/**
 * Strides away from the first guess until the answer is bracketed, and then bisects. Rates are powers of the step, so
 * that searches from different guesses end between the same two.
 */
export async function findMaxRate(
  server: SearchedServer,
  { from, threshold = Infinity }: SearchHints,
): Promise<{ rate: number; busy: number }> {
  const step = Math.max(MIN_STEP, Math.min(MAX_STEP, Math.sqrt(threshold)));
  const powerOf = (rate: number): number => Math.floor(Math.log(rate) / Math.log(step));
  // From cold, a stride is about a half, and the answer is most often within one of the throughput.
  const strideAt = (strides: number): number => (from ? 2 ** strides : 16 * 2 ** Math.max(0, strides - 1));
  let power = from ? powerOf(from) : powerOf(await server.throughput()) - 8;
  let held: (Trial & { power: number }) | undefined;
  let missed: typeof held;
  for (let trials = 0; !held || !missed || missed.power - held.power > 1; trials++) {
    const trial = { ...(await server.trial(step ** power)), power };
    if (trial.strain <= 1) held = trial;
    else missed = trial;
    if (!held && trials === 1 && !(await server.meetsWhenIdle())) {
      throw new InputError(
        'the server meets `goodput` at no rate: over one request in ten misses it even when they come one at a time. Measure with `concurrency: 1` to see its latencies',
      );
    }
    if (held && missed) power = Math.floor((held.power + missed.power) / 2);
    else if (held) power += strideAt(trials);
    else power = Math.min(power - strideAt(trials), powerOf(step ** power / (1 + trial.overload)));
  }
  if (missed.busy > MAX_BUSY) {
    throw new InputError(
      `the built-in client is the bottleneck at ${describeNumber(step ** missed.power)} requests a second, so the server's highest rate is unknown. Lengthen \`prompt\`, tighten \`goodput\`, or \`run\` a load generator with several processes`,
    );
  }
  return { rate: step ** (held.power + (1 - held.strain) / (missed.strain - held.strain)), busy: missed.busy };
}
