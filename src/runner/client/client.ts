import { setMaxListeners } from 'node:events';
import { performance } from 'node:perf_hooks';
import { InputError, messageOf } from '../../model/errors.ts';
import { type Failure, newFailure } from '../../model/failure.ts';
import { describeDuration, median } from '../../model/numbers.ts';
import type { Benchmark } from '../../model/run.ts';
import { describeNumber } from '../../model/text.ts';
import { withTimeout } from '../process/timeout.ts';
import { type Accuracy, measureAccuracy } from './accuracy.ts';
import { dispatch, type Pace } from './arrivals.ts';
import { openEndpoint, type Target } from './endpoint.ts';
import { DEFAULT_SECONDS, type Load, loadOf, settingsOf } from './load.ts';
import {
  findMaxRate,
  judgeTrial,
  MAX_RATE,
  MIN_TRIAL_REQUESTS,
  type SearchHints,
  TRIAL_ARRIVALS,
  type Trial,
} from './max-rate.ts';
import { digestOf, summarize } from './metrics.ts';
import { openPrompts } from './prompts.ts';
import { type Completion, HttpError } from './stream.ts';

/** The share of the time for which the client may be busy. Beyond it, chunks queue up before they are timed. */
export const BUSY_LIMIT = 0.45;

/** A trial that is shorter than this many of its answers ends before the server's batch has filled. */
const MIN_TRIAL_LATENCIES = 4;

/** How an overloaded server turns a request away. */
const OVERLOAD_STATUSES = [429, 503];

export interface ClientLaunch extends Target {
  /** Where the path of `prompts` starts. */
  directory: string;
  seed: number;
  /** Send other random words than the seed's usual ones. The output then has no digest. */
  ownText?: boolean | undefined;
  timeout: number;
  signal: AbortSignal;
  /** Also check the answers, where the prompts have `expect`. */
  checksAnswers?: boolean;
  search?: SearchHints;
  progress?(line: string): void;
}

export interface ClientResult {
  benchmark: Benchmark;
  /** The share of the time for which the client was not waiting for the server. */
  busy: number;
  accuracy?: Accuracy | undefined;
}

interface Round {
  /** Undefined where the server turned a request of a search away. */
  answers: (Completion | undefined)[];
  seconds: number;
  busy: number;
}

type Figures = Pick<Benchmark, 'metrics' | 'work' | 'digest'> & { busy: number };

/** Less work is no gain here, and the latencies are at their targets by design, so `max_rate` stands alone. */
async function search(launch: ClientLaunch, load: Load, send: (pace: Pace) => Promise<Round>): Promise<Figures> {
  const { concurrency, goodput } = load;
  let seconds = DEFAULT_SECONDS;
  const trial = async (rate: number): Promise<Trial> => {
    const requests = load.requests ?? Math.max(MIN_TRIAL_REQUESTS, Math.ceil(seconds * rate));
    const { answers, busy } = await send({ requests, rate, concurrency });
    const outcome = judgeTrial(answers, goodput);
    launch.progress?.(`Trial at ${describeNumber(rate)} requests a second: ${outcome.strain <= 1 ? 'met' : 'missed'}.`);
    const needed = (MIN_TRIAL_LATENCIES * median(answers.flatMap((one) => (one ? one.ended - one.sent : [])))) / 1000;
    if (outcome.strain <= 1 && !load.requests && requests / rate < needed) {
      while (seconds < needed) seconds *= 2;
      return trial(rate);
    }
    return { ...outcome, busy };
  };
  const throughput = async (): Promise<number> => {
    const { answers, seconds } = await send({ requests: load.requests ?? MIN_TRIAL_REQUESTS / 2, concurrency });
    return Math.max(1, answers.filter(Boolean).length) / seconds;
  };
  const meetsWhenIdle = async (): Promise<boolean> =>
    judgeTrial((await send({ requests: 10, concurrency: 1 })).answers, goodput).latency <= 1;
  const { rate: value, busy } = await findMaxRate({ trial, throughput, meetsWhenIdle }, launch.search ?? {});
  return { metrics: [{ metric: MAX_RATE, unit: 'req/s', better: 'higher', value }], work: {}, busy };
}

function requireTime({ requests, rate }: Pace, left: number, timeout: number): void {
  const arriving = rate ? (1000 * requests) / rate : 0;
  if (arriving < left || !rate) return;
  const takes = `${requests} requests at ${describeNumber(rate)} a second take ${describeDuration(arriving)}`;
  const has = `\`timeout\` is ${describeDuration(timeout)}${left < timeout ? ' for the whole launch' : ''}`;
  throw new InputError(`${takes}, and ${has}. Raise it, or lower \`requests\``);
}

async function measureLoad(launch: ClientLaunch, load: Load, signal: AbortSignal): Promise<ClientResult> {
  const { seed, timeout } = launch;
  const deadline = performance.now() + timeout;
  const pace = load.rate === 'max' ? undefined : load;
  if (pace) requireTime(pace, timeout, timeout);
  const ask = await openEndpoint(launch, load, signal);
  const nextPrompts = await openPrompts(load, seed, ask, launch.ownText ? -1 - seed : seed);

  const send = async (round: Pace): Promise<Round> => {
    requireTime(round, deadline - performance.now(), timeout);
    const promptAt = nextPrompts(round.requests);
    const before = performance.eventLoopUtilization();
    const started = performance.now();
    const answers = await dispatch(round, pace ? seed : TRIAL_ARRIVALS, signal, (request, due) =>
      ask(`request ${request + 1} of ${round.requests}`, promptAt(request), load.output).then(
        // From the time of sending, the wait behind a stalled server would be left out (coordinated omission).
        (answer) => ({ ...answer, sent: due ?? answer.sent }),
        (error: Error) => {
          if (pace || !(error.cause instanceof HttpError && OVERLOAD_STATUSES.includes(error.cause.status)))
            throw error;
          return undefined;
        },
      ),
    );
    const seconds = (performance.now() - started) / 1000;
    return { answers, seconds, busy: performance.eventLoopUtilization(before).utilization };
  };

  const measure = async (fixed: Pace): Promise<Figures> => {
    const { seconds, busy, ...round } = await send(fixed);
    const answers = round.answers.filter((answer) => !!answer);
    return {
      ...summarize(answers, seconds, load.goodput),
      ...(!launch.ownText && { digest: digestOf(answers) }),
      busy,
    };
  };
  const { busy, ...figures } = await (pace ? measure(pace) : search(launch, load, send));
  return {
    benchmark: { benchmark: '', params: {}, settings: settingsOf(load), ...figures },
    busy,
    accuracy: launch.checksAnswers ? await measureAccuracy(ask, load, signal) : undefined,
  };
}

/** Puts one case's load on an OpenAI-compatible server. */
export async function runClient(launch: ClientLaunch): Promise<ClientResult | { failure: Failure }> {
  const load = loadOf(launch.client, launch.params, launch.directory);
  const inFlight = new AbortController();
  setMaxListeners(0, inFlight.signal);
  try {
    const outcome = await withTimeout(measureLoad(launch, load, inFlight.signal), launch.timeout, launch.signal);
    if (typeof outcome !== 'string') return outcome;
    if (outcome === 'aborted') return { failure: newFailure('cancelled', 'the client was interrupted') };
    return { failure: newFailure('hang', `the client timed out after ${describeDuration(launch.timeout)}`) };
  } catch (error) {
    return { failure: newFailure('invalid', messageOf(error)) };
  } finally {
    inFlight.abort();
  }
}
