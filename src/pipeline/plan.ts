import type { Config, Suite } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { caseKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { LeftOut } from '../model/run.ts';
import { describeSelector, type Subject, selects } from '../model/selector.ts';
import { type Case, serverKey } from '../runner/case.ts';

/** `h100:2/4` is share 2 of 4 in the pool `h100`. */
export interface Shard {
  pool: string;
  index: number;
  count: number;
}

export interface Plan {
  /** This job's cases, in the config's order. */
  chosen: Case[];
  /** Left out by `only`. */
  skipped: Case[];
  /** Every case of the config, by `caseKey`. */
  declared: string[];
}

export function describeShard({ pool, index, count }: Shard): string {
  return `${pool && `${pool}:`}${index}/${count}`;
}

/** Each group of cases that share a server goes to the shard that has the fewest cases so far. */
function shareOf(cases: readonly Case[], { index, count }: Shard): Set<Case> {
  const loads = new Array<number>(count).fill(0);
  const share = new Set<Case>();
  for (const group of groupBy(cases, serverKey)) {
    const least = Math.min(...loads);
    const lightest = loads.indexOf(least);
    loads[lightest] = least + group.length;
    if (lightest === index - 1) for (const item of group) share.add(item);
  }
  return share;
}

export function requireSuites({ suites }: Config): void {
  if (suites.length > 0) return;
  throw new InputError(
    'There is nothing to measure. Give `run` or `results`, or `suites` in .github/perf-regression.yml.',
  );
}

/** The suites of which `only` picks a case, on some hardware. */
export function wantedSuites(config: Config, role: Role): Suite[] {
  return [...new Set(plan(config, role, () => undefined).chosen.map(({ suite }) => suite))];
}

/** The suites in `leftOut` get no cases at all. They still count in the shares, on which all shards must agree. */
export function plan(
  config: Config,
  role: Role,
  hardwareOf: (suite: Suite) => string | undefined,
  { shard, leftOut = [] }: { shard?: Shard | undefined; leftOut?: readonly LeftOut[] | undefined } = {},
): Plan {
  const all = config.suites.flatMap((suite) => suite.cells.map((params): Case => ({ suite, params })));
  const only = config.only.filter(({ on }) => (on ?? role) === role);
  const picks = (subject: Subject): boolean => only.length === 0 || only.some((one) => selects(one, subject, role));
  // Hardware plays no part in the shares, since the shards of a mixed pool must agree on them.
  const wanted = new Set(all.filter(({ suite, params }) => picks({ suite: suite.name, params })));
  if (wanted.size === 0) {
    const typed = only.map(describeSelector).join('; ');
    throw new InputError(`\`only\` (${typed}) matches no case. Check it against the suites and their matrices.`);
  }
  const share = shard ? shareOf([...wanted], shard) : wanted;
  const chosen = new Set(
    [...share].filter(({ suite, params }) => picks({ suite: suite.name, params, hardware: hardwareOf(suite) })),
  );
  const answersFor = (item: Case): boolean => share.has(item) || (!wanted.has(item) && (shard?.index ?? 1) === 1);
  const cases = all.filter((item) => !leftOut.some(({ suite }) => suite === item.suite.name));
  return {
    chosen: cases.filter((item) => chosen.has(item)),
    skipped: cases.filter((item) => !chosen.has(item) && answersFor(item)),
    declared: all.map(({ suite, params }) => caseKey({ suite: suite.name, params })),
  };
}
