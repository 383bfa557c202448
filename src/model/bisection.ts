import type { Cause } from './causes.ts';
import type { Row, Unresolved } from './report.ts';

/** A commit that pairs showed to be slower than its parent. Its title and author are users' text. */
export interface Culprit {
  commit: string;
  parent: string;
  title: string;
  author: string;
  rows: Row[];
  causes: Cause[];
}

export interface Bisection {
  /** Oldest first. */
  culprits: Culprit[];
  unresolved: Unresolved[];
  /** `same`: the ends do not differ. `stopped`: the time ended, and a search of `unresolved` would go on from there. */
  outcome: 'searched' | 'same' | 'stopped';
}
