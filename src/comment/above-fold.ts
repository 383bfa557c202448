import { type Report, shortCommit } from '../model/report.ts';
import { MAX_LINES as MAX_CAUSE_LINES } from './causes.ts';

/** What a reviewer can take in at a glance, not counting empty lines. */
const MAX_LINES = 15;
const RELEASE_CASES = 30;
const CASES_BESIDE_CAUSE = 3;

/** How many of each thing stand above the fold. */
const ROOMY = { cases: 5, causeLines: MAX_CAUSE_LINES, failures: 3, warnings: 4, pools: 3, commandBlock: true };
export type AboveFold = typeof ROOMY;

/** Things move into the fold in this order until the rest fits. After the last cut it always does. */
const CUTS: Partial<AboveFold>[] = [
  { cases: 3 },
  { commandBlock: false },
  { cases: 2 },
  { causeLines: 5 },
  { pools: 1 },
  { failures: 1 },
  { causeLines: 4 },
  { causeLines: 3 },
  { warnings: 2 },
  { cases: 1 },
  { causeLines: 2 },
  { warnings: 1 },
];

/** The most that fits, given the paragraphs that `render` makes of it. Release notes, against a named ref, may be long. */
export function fitAboveFold({ against, baselines, causes }: Report, render: (most: AboveFold) => string[]): AboveFold {
  if (against && !baselines.some(({ base }) => base && shortCommit(base) === against))
    return { ...ROOMY, cases: RELEASE_CASES };
  const most = { ...ROOMY, ...(causes?.length ? { cases: CASES_BESIDE_CAUSE } : {}) };
  for (const cut of CUTS) {
    if (render(most).join('\n').split('\n').filter(Boolean).length <= MAX_LINES) break;
    Object.assign(most, cut);
  }
  return most;
}
