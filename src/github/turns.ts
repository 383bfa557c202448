import type { OtherRun } from './other-runs.ts';

/**
 * Which of the runs of one commit measures it. GitHub does not say what started a run, so a label's run leaves a note
 * that it is one, and another when it takes the measuring upon itself.
 */

export interface Peer extends OtherRun {
  /** `push` stands for whatever is not a label's run. `measuring` is a label's run whose results are still to come. */
  role: 'push' | 'label' | 'measuring';
}

export interface Turn {
  id: number;
  role: Peer['role'];
  /** What the commit's results so far have of the suites that are wanted. */
  results: 'none' | 'some' | 'all';
  /** It holds no runner that a queued run could need. */
  mayWaitForQueued: boolean;
}

/** The run to wait for, if any. No two runs ever wait for each other. */
export function runToAwait(own: Turn, peers: readonly Peer[]): Peer | undefined {
  return peers.find((peer) => {
    if (!peer.running && !own.mayWaitForQueued) return false;
    if (peer.role === 'push') return own.role !== 'push' && own.results === 'none';
    if (peer.role === 'measuring') return own.role !== 'measuring';
    return own.role === 'label' && own.results !== 'all' && peer.id < own.id;
  });
}
