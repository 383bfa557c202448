import type { OtherRun } from './other-runs.ts';

/**
 * Which of the runs of one commit measures it. GitHub does not say what started a run, so a label's run uploads a marker
 * that it is one, and another when it takes the measuring upon itself.
 */

export interface ConcurrentRun extends OtherRun {
  /** `push` stands for whatever is not a label's run. `measuring` is a label's run whose results are still to come. */
  role: 'push' | 'label' | 'measuring';
}

export interface ThisRun {
  id: number;
  role: ConcurrentRun['role'];
  /** What the commit's results so far have of the suites that are wanted. */
  results: 'none' | 'some' | 'all';
  /** It holds no runner that a queued run could need. */
  mayWaitForQueued: boolean;
}

/** The run to wait for, if any. No two runs ever wait for each other. */
export function runToAwait(own: ThisRun, others: readonly ConcurrentRun[]): ConcurrentRun | undefined {
  return others.find((other) => {
    if (!other.running && !own.mayWaitForQueued) return false;
    if (other.role === 'push') return own.role !== 'push' && own.results === 'none';
    if (other.role === 'measuring') return own.role !== 'measuring';
    return own.role === 'label' && own.results !== 'all' && other.id < own.id;
  });
}
