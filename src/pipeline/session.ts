import type { Comparator } from '../compare/case.ts';
import type { Log } from '../model/log.ts';
import { describeDuration, median } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { CaseResult, Launch, LaunchTimes } from '../model/run.ts';
import type { Case } from '../runner/case.ts';
import type { Checkout, Launcher } from '../runner/launcher.ts';

/** A case while it is being measured. */
export interface CaseState {
  item: Case;
  /** Replaced after every launch. */
  result: CaseResult;
  /** Launches so far, warm-ups included. */
  launched: number;
  /** How long each launch took, in milliseconds. */
  durations?: number[];
}

/** Of the planned launches, which come first. Later ones may be in pairs, each with a server start of its own. */
export function launchTimes({ item, result, durations = [] }: CaseState): LaunchTimes | undefined {
  const [first, ...later] = durations.slice(0, item.suite.warmup + result.launches.length);
  if (first === undefined) return undefined;
  return { first: first / 1000, ...(later.length > 0 && { later: median(later) / 1000 }) };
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
  /** `why` goes in the progress line, and `ahead` is the number of launches known to follow. */
  launch(
    state: CaseState,
    options: { why: string; ahead: number; index?: number; checkout: Checkout },
  ): Promise<Launch | { failure: string }>;
  /** Stops the server and tears down, so that the next launch starts afresh. */
  reset(): Promise<void>;
  /** In milliseconds. */
  elapsed(): number;
  remaining(): number;
  longest(): number;
}

export interface SessionOptions {
  launcher: Launcher;
  budget: number | undefined;
  compareCase: Comparator['compareCase'];
  log: Log;
  signal: AbortSignal;
  now(): Date;
}

export function openSession({ launcher, budget = Infinity, compareCase, log, signal, now }: SessionOptions): Session {
  const start = now().getTime();
  const elapsed = (): number => now().getTime() - start;
  let [done, spent, longest] = [0, 0, 0];
  return {
    compareCase,
    log,
    signal,
    reset: launcher.close,
    elapsed,
    remaining: (): number => budget - elapsed(),
    longest: (): number => longest,
    stopped(): string | undefined {
      if (signal.aborted) return 'the job was cancelled';
      return elapsed() < budget ? undefined : `the budget of ${describeDuration(budget)} was spent`;
    },
    affords: (launches): boolean => elapsed() + launches * longest < budget,
    async launch(state, { why, ahead, index = state.launched++, checkout }): Promise<Launch | { failure: string }> {
      const left = done > 0 ? `, about ${describeDuration(((ahead + 1) * spent) / done)} left` : '';
      log.info(`[${done + 1}/${done + 1 + ahead}${left}] ${describeCase(state.result)} (${why})`);
      const before = elapsed();
      const outcome = await launcher.launch(state.item, checkout, index);
      done += 1;
      if (!('failure' in outcome)) state.durations = [...(state.durations ?? []), elapsed() - before];
      spent += elapsed() - before;
      longest = Math.max(longest, elapsed() - before);
      if ('failure' in outcome) log.info(`Failed: ${outcome.failure.split('\n')[0]}`);
      return outcome;
    },
  };
}
