import type { Comparator } from '../compare/case.ts';
import type { Side } from '../experiment/side.ts';
import type { Failure } from '../model/failure.ts';
import type { Log } from '../model/log.ts';
import { describeDuration, median } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { CaseResult, Launch, LaunchTimes } from '../model/run.ts';
import type { Case } from '../runner/case.ts';
import type { Launcher, LaunchFailure } from '../runner/launcher.ts';
import { mayLaunchAgain } from './flakes.ts';

/** A case while it is being measured. */
export interface CaseState {
  item: Case;
  /** Replaced after every launch. */
  result: CaseResult;
  /** Launches so far, warm-ups included. */
  launched: number;
  /** How long each launch took, in milliseconds. */
  durations?: number[];
  /** The failures that another try got past. */
  flakes?: Failure[];
  /** Why its last pair had no base launch. */
  baseFailure?: Failure | undefined;
  /** The failures of its last launch, while another try waits for the other cases. Its next launch is that try. */
  deferredFailures?: LaunchFailure[] | undefined;
}

export function fail(state: CaseState, failure: Failure, stage?: string): void {
  state.result = { ...state.result, failure: { ...failure, stage } };
}

/** Of the planned launches, which come first. Later ones may be in pairs, each with a server start of its own. */
export function launchTimes({ item, result, durations = [] }: CaseState): LaunchTimes | undefined {
  const [first, ...later] = durations.slice(0, item.suite.warmup + result.launches.length);
  if (first === undefined) return undefined;
  return { first: first / 1000, ...(later.length > 0 && { later: median(later) / 1000 }) };
}

interface Request {
  /** Goes in the progress line. */
  why: string;
  /** The number of launches known to follow. */
  ahead: number;
  index?: number;
  /** It must be the active one. */
  side: Side;
  /** When time is short, run the other cases before retrying this one. */
  deferRetryIfShortOfTime?: boolean;
}

type Outcome = Launch | LaunchFailure;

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
  const affords = (launches: number): boolean => elapsed() + launches * longest < budget;

  function stopped(): string | undefined {
    if (signal.aborted) return 'the job was cancelled';
    return elapsed() < budget ? undefined : `the budget of ${describeDuration(budget)} was spent`;
  }

  async function launchOnce(state: CaseState, { why, ahead, side }: Request, index: number): Promise<Outcome> {
    const left = done > 0 ? `, about ${describeDuration(((ahead + 1) * spent) / done)} left` : '';
    log.info(`[${done + 1}/${done + 1 + ahead}${left}] ${describeCase(state.result)} (${why})`);
    const before = elapsed();
    const outcome = await launcher.launch(side.caseOf(state.item), side.checkout, index);
    done += 1;
    if (!('failure' in outcome)) state.durations = [...(state.durations ?? []), elapsed() - before];
    spent += elapsed() - before;
    longest = Math.max(longest, elapsed() - before);
    if ('failure' in outcome) log.info(`Failed: ${outcome.failure.cause}`);
    return outcome;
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
    let outcome = failures.pop() ?? (await launchOnce(state, request, index));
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
    if (failures.length > 0) state.flakes = [...(state.flakes ?? []), ...failures.map(({ failure }) => failure)];
    return outcome;
  }

  return {
    compareCase,
    log,
    signal,
    reset: launcher.close,
    elapsed,
    remaining: (): number => budget - elapsed(),
    longest: (): number => longest,
    stopped,
    affords,
    launch,
  };
}
