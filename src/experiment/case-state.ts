import type { Suite } from '../config/config.ts';
import type { Evidence } from '../model/causes.ts';
import type { Failure } from '../model/failure.ts';
import { median } from '../model/numbers.ts';
import type { CaseResult, Launch, LaunchTimes, Pairing, Unpaired } from '../model/run.ts';
import type { RecordedSeries } from '../model/series.ts';
import type { Case } from '../runner/case.ts';
import type { LaunchFailure } from '../runner/launcher.ts';

/** Whether a suite's launches share a server, or a daemon that its `teardown` ends. Each start has a speed of its own. */
export function hasStarts({ run, client, server, setup, teardown }: Suite): boolean {
  return !!(run ?? client) && !!(server ?? (setup && teardown));
}

/** A case while it is being measured. Its result changes only through these methods, and each change gives a new one. */
export class CaseState {
  readonly item: Case;
  /** The index of its next launch, warm-ups included. Every start counts from 0, and so runs the same seeds. */
  launched = 0;
  /** The number of the start that its launches are on. */
  start = 0;
  /** In seconds, each launch and, apart from it, each start of a server or a `setup` that came before one. */
  readonly times: { starts: number[]; launches: number[] } = { starts: [], launches: [] };
  /** The failures that another try got past. */
  readonly flakes: Failure[] = [];
  /** Why its last launch of the base gave nothing. */
  baseFailure: Failure | undefined;
  /** The failures of its last launch, while another try waits for the other cases. Its next launch is that try. */
  deferredFailures: LaunchFailure[] | undefined;
  /** Whether launches of only some of its benchmarks have been seen to work, or to fail. */
  subsets: 'work' | 'fail' | undefined;
  /** The series of its history, as they were before its first launch. */
  recorded: readonly RecordedSeries[] | undefined;
  #result: CaseResult;

  constructor(item: Case, unmeasured: CaseResult) {
    this.item = item;
    this.#result = unmeasured;
  }

  get result(): CaseResult {
    return this.#result;
  }

  #update(change: Partial<CaseResult>): void {
    this.#result = { ...this.#result, ...change };
  }

  #seconds(): LaunchTimes {
    const [first = 0, ...later] = this.times.launches;
    return { first: (this.times.starts[0] ?? 0) + first, later: later.length > 0 ? median(later) : first };
  }

  /** Says how it is to be judged. */
  plan(plan: Pick<CaseResult, 'pairingMode' | 'baseUnmeasured' | 'learnsNoise' | 'axis'>): void {
    this.#update(plan);
  }

  addPlanned(launch: Launch): void {
    this.#update({ launches: [...this.result.launches, launch], seconds: this.#seconds() });
  }

  addRetry(launch: Launch): void {
    this.#update({ retries: [...this.result.retries, launch], seconds: this.#seconds() });
  }

  addPairs({ base, head, ...rest }: Pairing): void {
    const before = this.result.pairing;
    this.#update({
      pairing: { ...rest, base: [...(before?.base ?? []), ...base], head: [...(before?.head ?? []), ...head] },
    });
  }

  /** Adds what was found beside its launches. */
  addFinding(finding: Pick<CaseResult, 'baseRepeat' | 'baseCheck' | 'counts'> | { evidence: Evidence }): void {
    this.#update(finding);
  }

  fail(failure: Failure, stage?: string): void {
    this.#update({ failure: { ...failure, stage } });
  }

  /** For another commit. */
  forgetLaunches(): void {
    this.launched = 0;
    this.deferredFailures = undefined;
    this.forgetFailure();
    this.discardPairs();
    this.#update({ launches: [], retries: [] });
  }

  /** For another try. */
  forgetFailure(): void {
    this.baseFailure = undefined;
    this.#update({ failure: undefined });
  }

  /** It gets no further pairs. Those that it has still count. */
  endPairing(unpaired: Unpaired): void {
    this.#update({ unpaired });
  }

  /** Its pairs count for nothing. With no reason, it may get new ones. */
  discardPairs(unpaired?: Unpaired): void {
    this.#update({ pairing: undefined, evidence: undefined, baseRepeat: undefined, unpaired });
    this.discardBaseCounts();
  }

  discardBaseCounts(): void {
    const { counts } = this.result;
    if (counts) this.#update({ counts: { ...counts, base: [] } });
  }
}
