import type { Comparator } from '../compare/case.ts';
import { codeFault } from '../model/failure.ts';
import type { Log } from '../model/log.ts';
import { count, describeDuration } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Launch } from '../model/run.ts';
import { latestTracks, type RecordedSeries } from '../model/series.ts';
import type { Launcher, LaunchFailure } from '../runner/launcher.ts';
import { type CaseState, hasStarts } from './case-state.ts';
import { mayLaunchAgain } from './flakes.ts';
import type { Side } from './side.ts';
import { coverageOf, type Subset } from './subsets.ts';

interface Request {
  /** Goes in the progress line. */
  why: string;
  /** The number of launches known to follow. */
  ahead: number;
  /** Default: the case's next. */
  index?: number;
  /** It must be the active one. */
  side: Side;
  /** The only benchmarks that are needed. The launch is `partial` if it ran only those. */
  subset?: Subset | undefined;
  /** When time is short, run the other cases before retrying this one. */
  deferRetryIfShortOfTime?: boolean;
}

type Outcome = Launch | LaunchFailure;

/** In milliseconds, with the launch that is about to begin. */
export interface TimeLeft {
  launches: number;
  expected: number;
  /** If every case that is still open takes all its pairs. */
  worst: number | undefined;
  /** A side may have to be built, and no build has been timed. */
  withoutBuilds: boolean;
}

/** `last` is the case that was launched before `next`, unless its server has been stopped since. */
export type Forecast = (next: CaseState, last: CaseState | undefined) => TimeLeft | undefined;

/** `3/9, about 12 min left, at most 2 h`. No time is under that of a `usual` launch, or over the `budget` that is left. */
function describeProgress(
  done: number,
  ahead: number,
  left: TimeLeft | undefined,
  usual: number,
  budget: number,
): string {
  const position = `${done + 1}/${done + Math.max(1 + ahead, left?.launches ?? 0)}`;
  if (!left) return position;
  const time = (ms: number): string => describeDuration(Math.max(Math.min(ms, budget), usual || 0));
  const worst = left.worst === undefined ? '' : `, at most ${time(Math.max(left.worst, left.expected))}`;
  return `${position}, about ${time(left.expected)} left${worst}${left.withoutBuilds ? ', plus builds' : ''}`;
}

/** The launches of one job, under its budget. */
export interface Session {
  compareCase: Comparator['compareCase'];
  log: Log;
  signal: AbortSignal;
  /** Why no further launch may start, if so. */
  stopped(): string | undefined;
  /** Whether the budget has room for this many launches as long as the longest so far. */
  affords(launches: number): boolean;
  /** Tries again after a crash or a hang. */
  launch(state: CaseState, request: Request): Promise<Outcome>;
  /** The same, after the warm-ups if the case has not been launched since the last `reset`. Undefined if time ran out. */
  launchWarm(state: CaseState, request: Request): Promise<Outcome | undefined>;
  /** Stops the server and tears down, so that the next launch starts afresh. */
  reset(): Promise<void>;
  /** Adds a forecast to the progress lines. */
  showTimeLeft(forecast: Forecast): void;
  /** The number of launches so far. */
  launched(): number;
  /** In milliseconds. */
  elapsed(): number;
  remaining(): number;
  longest(): number;
}

export interface SessionOptions {
  launcher: Pick<Launcher, 'launch' | 'close'>;
  budget: number | undefined;
  compareCase: Comparator['compareCase'];
  log: Log;
  signal: AbortSignal;
  now(): Date;
}

export function openSession({ launcher, budget = Infinity, compareCase, log, signal, now }: SessionOptions): Session {
  let start: number | undefined;
  /** The clock starts with the first build or launch. */
  function elapsed(): number {
    const time = now().getTime();
    start ??= time;
    return time - start;
  }
  let [done, spent, longest] = [0, 0, 0];
  /** How long the last server took to stop, which counts toward the next start. */
  let stopping = 0;
  let timeLeft: Forecast = () => undefined;
  let last: CaseState | undefined;
  const warm = new Set<CaseState>();
  const affords = (launches: number): boolean => elapsed() + launches * longest < budget;

  function stopped(): string | undefined {
    if (signal.aborted) return 'the job was cancelled';
    return elapsed() < budget ? undefined : `the budget of ${describeDuration(budget)} was spent`;
  }

  /** Every launch names its series as the history does, and else as the first launch did. */
  function knownSeries(state: CaseState): RecordedSeries[] {
    const { past, subject } = compareCase(state.result);
    state.recorded ??= latestTracks(past);
    return [...state.recorded, ...subject.series.values()];
  }

  async function launchOnce(state: CaseState, request: Request, index: number, only?: string[]): Promise<Outcome> {
    const { ahead, side } = request;
    const why = only && state.subsets === 'work' ? `${request.why}, ${count(only.length, 'benchmark')}` : request.why;
    const progress = describeProgress(done, ahead, timeLeft(state, last), spent / done, budget - elapsed());
    log.info(`[${progress}] ${describeCase(state.result)} (${why})`);
    const before = elapsed();
    const item = { ...side.caseOf(state.item), recorded: knownSeries(state), only };
    let ready: number | undefined;
    const outcome = await launcher.launch(item, side.checkout, index, () => {
      ready = elapsed();
    });
    done += 1;
    if (!('failure' in outcome)) {
      if (ready !== undefined) state.times.starts.push((stopping + ready - before) / 1000);
      state.times.launches.push((elapsed() - (ready ?? before)) / 1000);
    }
    stopping = 0;
    spent += elapsed() - (ready ?? before);
    longest = Math.max(longest, elapsed() - before);
    warm.add(state);
    last = state;
    if ('failure' in outcome) log.info(`Failed: ${outcome.failure.cause}`);
    else if (hasStarts(state.item.suite)) return { ...outcome, start: state.start };
    return outcome;
  }

  /** Some tests need those before them, and the base may lack one. Such a launch is followed by a whole one. */
  async function launchSubset(state: CaseState, request: Request, index: number): Promise<Outcome> {
    const { subset } = request;
    if (!subset || state.subsets === 'fail') return launchOnce(state, request, index);
    const outcome = await launchOnce(state, request, index, [...subset.names]);
    if ('failure' in outcome) {
      const readsList = state.subsets === 'work' || state.item.suite.run?.includes('PERF_BENCHMARKS');
      state.subsets = 'fail';
      if (!readsList || !codeFault(outcome.failure)) return outcome;
    } else {
      const coverage = coverageOf(outcome, subset);
      if (coverage === 'whole') return outcome;
      state.subsets = coverage === 'subset' ? 'work' : 'fail';
      const benchmarks = outcome.benchmarks.filter(({ benchmark }) => subset.names.has(benchmark));
      const partial = { ...outcome, benchmarks, partial: true };
      if (coverage === 'subset' && (subset.accepts?.(partial) ?? true)) return partial;
    }
    return launchOnce(state, { ...request, why: `${request.why}, with all its benchmarks` }, index);
  }

  /** The seed stays, so that a pair does equal work. A server would have its prompts cached, so it starts afresh. */
  async function launchAgain(state: CaseState, request: Request, index: number, hung: boolean): Promise<Outcome> {
    const { server, setup, warmup } = request.side.caseOf(state.item).suite;
    if (server) await launcher.close();
    // A hang ends the `setup` too.
    const warmups = server || (hung && setup) ? Math.min(warmup, index) : 0;
    for (let before = 0; before < warmups && !stopped(); before++) {
      const outcome = await launchOnce(state, { ...request, why: 'warm-up' }, before);
      if ('failure' in outcome) return outcome;
    }
    return launchOnce(state, { ...request, why: `${request.why}, after it failed` }, index);
  }

  async function launch(state: CaseState, request: Request): Promise<Outcome> {
    const index = request.index ?? state.launched++;
    const failures = state.deferredFailures ?? [];
    let outcome = failures.pop() ?? (await launchSubset(state, request, index));
    state.deferredFailures = undefined;
    while ('failure' in outcome) {
      failures.push(outcome);
      if (!mayLaunchAgain(failures) || stopped()) return outcome;
      if (request.deferRetryIfShortOfTime && !affords(request.ahead + 1)) {
        state.deferredFailures = failures;
        return outcome;
      }
      outcome = await launchAgain(state, request, index, outcome.failure.kind === 'hang');
    }
    state.flakes.push(...failures.map(({ failure }) => failure));
    return outcome;
  }

  async function launchWarm(state: CaseState, request: Request): Promise<Outcome | undefined> {
    const { suite } = state.item;
    const cold = !warm.has(state);
    if (cold && hasStarts(suite)) [state.start, state.launched] = [state.start + 1, suite.warmup];
    for (let index = 0; cold && index < suite.warmup && !stopped(); index++) {
      const subset = request.subset && { ...request.subset, accepts: () => true };
      const outcome = await launch(state, { ...request, why: `${request.why}, warm-up`, index, subset });
      if ('failure' in outcome) return outcome;
    }
    return stopped() ? undefined : launch(state, request);
  }

  return {
    compareCase,
    log,
    signal,
    async reset(): Promise<void> {
      const before = elapsed();
      warm.clear();
      last = undefined;
      await launcher.close();
      stopping += elapsed() - before;
    },
    showTimeLeft(forecast): void {
      timeLeft = forecast;
    },
    launched: (): number => done,
    elapsed,
    remaining: (): number => budget - elapsed(),
    longest: (): number => longest,
    stopped,
    affords,
    launch,
    launchWarm,
  };
}
