import type { Store } from '../baseline/store.ts';
import { type CommitFacts, firstParents } from '../checkout/commits.ts';
import { type CaseState, hasStarts } from '../experiment/case-state.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { fixtureKey } from '../experiment/schedule.ts';
import { whyUnpairable } from '../experiment/screen-then-pair.ts';
import type { Bisection, Culprit } from '../model/bisection.ts';
import { InputError } from '../model/errors.ts';
import { failureLine } from '../model/failure.ts';
import type { Baseline } from '../model/history.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { isWorse, type Row, rowKey, shortCommit, type Unresolved } from '../model/report.ts';
import { emptyRun } from '../model/run.ts';
import { isCount } from '../model/runner-metrics.ts';
import { listSome, oneLine, quote } from '../model/text.ts';
import { commandEnv } from '../runner/environment.ts';
import {
  type Bench,
  bisect,
  type Comparison,
  MIN_LAUNCHES,
  type Obstacle,
  type OpenRange,
  type Range,
} from '../stats/bisect.ts';
import { caseOfRow, comparisonsOf, sizeOfRow } from '../steps/bisect.ts';
import { type AnyCommits, openAnyCommits } from './any-commits.ts';
import { compareRun } from './compare-run.ts';
import { NO_STORE } from './measure.ts';
import { type Testbed, type TestbedOptions, withTestbed } from './testbed.ts';

/** A series gets a search of its own, unless earlier searches explain this share of its slowdown. */
const EXPLAINED_SHARE = 2 / 3;

export interface BisectOptions extends Omit<TestbedOptions, 'store' | 'shard'> {
  /** What is known to be slower. Without it, every case is tried on the two ends. */
  rows?: readonly Row[] | undefined;
  /** As they were at the good end. What they have learned of the noise saves starts. */
  baselines?: readonly Baseline[] | undefined;
}

/** A series that may be slower at the bad end. Sizes are logarithms. */
interface Suspect {
  state: CaseState;
  key: string;
  size: number;
  explained: number;
  cleared?: boolean;
}

/** A range with no culprit. `unsearched` are the other cases that may be slower, if the search had to end here. */
type Remainder = OpenRange & { searched?: CaseState; unsearched?: CaseState[] };

/** One search of one line of commits. */
interface Search {
  testbed: Testbed;
  pair: AnyCommits;
  line: CommitFacts[];
  suspects: Suspect[];
  /** Both by position in `line`. */
  culprits: Map<number, Culprit>;
  failures: Map<number, string>;
  /** The sides of the latest pairs. */
  experiment?: Experiment;
}

const idAt = ({ line }: Search, index: number): string => line[index]?.id ?? '';

const hasBrokenEnd = ({ failures, line }: Search): boolean => failures.has(0) || failures.has(line.length - 1);

function comparisons({ testbed }: Search, { result }: CaseState): Map<string, Comparison> {
  return comparisonsOf(testbed.session.compareCase(result));
}

function obstacleAt(search: Search, index: number, reason: string): Obstacle {
  const { session } = search.testbed;
  if (session.stopped()) return { broken: undefined };
  search.failures.set(index, reason);
  session.log.info(`Skipping ${shortCommit(idAt(search, index))}: ${search.failures.get(index)}`);
  return { broken: index };
}

/** Undefined if both commits were built. */
async function pairCommits(
  search: Search,
  states: readonly CaseState[],
  [base, head]: [number, number],
  isEnough: (sofar: ReadonlyMap<string, Comparison>, state: CaseState) => boolean,
): Promise<Obstacle | undefined> {
  const commits = { base: idAt(search, base), head: idAt(search, head) };
  const outcome = await search.pair(states, commits, {
    needsPairs: (state) => !state.result.pairing || !isEnough(comparisons(search, state), state),
    // Neighbours that differ are a culprit and its parent, whose profiles are wanted.
    afterTurn: head - base === 1 ? search.testbed.afterTurn : undefined,
  });
  if ('reason' in outcome) return obstacleAt(search, outcome.commit === commits.head ? head : base, outcome.reason);
  search.experiment = outcome;
  return undefined;
}

/** Why a case's pairs decide nothing. */
function caseObstacle(search: Search, { result, baseFailure }: CaseState, [base, head]: [number, number]): Obstacle {
  const { failure, series } = search.testbed.session.compareCase(result);
  if (failure) return obstacleAt(search, head, failure.cause);
  if (baseFailure) return obstacleAt(search, base, baseFailure.cause);
  const incomparable = series.find((one) => one.incomparable)?.incomparable;
  return obstacleAt(search, head, result.unpaired?.reason ?? incomparable ?? 'the two sides share no gated series');
}

/** Whether the paired test has ended for every suspect of a case. */
function areDecided({ suspects }: Search, sofar: ReadonlyMap<string, Comparison>, state: CaseState): boolean {
  return suspects.every((one) => one.state !== state || one.cleared || sofar.get(one.key)?.done !== false);
}

/** The case of `lead`, and the others that may be slower. */
function suspectedCases({ suspects }: Search, lead: Suspect): CaseState[] {
  return [...new Set([lead, ...suspects.filter(({ cleared }) => !cleared)].map(({ state }) => state))];
}

/** Pairs the other suspects across a range in which `lead` rose, which tells whether they need a search of their own. */
async function pairOthers(search: Search, { from, to }: Range, lead: Suspect): Promise<CaseState[]> {
  const states = suspectedCases(search, lead);
  await pairCommits(search, states, [from, to], (sofar, state) => areDecided(search, sofar, state));
  for (const suspect of search.suspects.filter(({ state }) => states.includes(state))) {
    const comparison = comparisons(search, suspect.state).get(suspect.key);
    if (comparison && (comparison.slower || comparison.change > suspect.size / 2))
      suspect.explained += comparison.change;
  }
  return states;
}

async function recordCulprit(search: Search, index: number, lead: Suspect): Promise<void> {
  const { testbed, culprits } = search;
  const { id: commit, parent, title, author } = search.line[index] as CommitFacts;
  if (culprits.has(index)) return;
  testbed.session.log.info(`${shortCommit(commit)} is slower than the commit before it: ${quote(oneLine(title))}`);
  const states = await pairOthers(search, { from: index - 1, to: index }, lead);
  if (search.experiment) await testbed.investigate(states, search.experiment);
  const run = { ...emptyRun(), cases: states.map(({ result }) => result) };
  const info = { name: '', role: 'pr', commit, branch: '', time: new Date() } as const;
  const { rows, causes = [] } = compareRun(run, testbed.comparator, info);
  const slower = rows.filter((row) => row.status === 'regressed' && row.pairs && isWorse(row));
  culprits.set(index, { commit, parent, title, author, rows: slower, causes });
}

/** The pairs of the two ends judge every series of a case. One that is within its threshold is dropped. */
function clearOthers(search: Search, state: CaseState): void {
  const all = comparisons(search, state);
  for (const suspect of search.suspects.filter((one) => one.state === state)) {
    const own = all.get(suspect.key);
    suspect.cleared = !own || own.change <= own.threshold;
    suspect.size = own?.change ?? suspect.size;
  }
}

function benchFor(search: Search, suspect: Suspect): Bench {
  const { state, key } = suspect;
  const { line, testbed } = search;
  return {
    async pair(base, head, enough): Promise<Comparison | Obstacle> {
      // At a likely culprit, the cases that share the server share its starts too.
      const joins = (other: CaseState): boolean =>
        other === state ||
        (head - base === 1 && hasStarts(other.item.suite) && fixtureKey(other) === fixtureKey(state));
      const obstacle = await pairCommits(
        search,
        suspectedCases(search, suspect).filter(joins),
        [base, head],
        (sofar, one) => {
          const own = sofar.get(key);
          return one === state ? !own || enough(own) : areDecided(search, sofar, one);
        },
      );
      if (obstacle) return obstacle;
      const cutShort = state.result.unpaired || testbed.session.compareCase(state.result).failure;
      const comparison = comparisons(search, state).get(key);
      if (!comparison || (cutShort && !comparison.slower)) return caseObstacle(search, state, [base, head]);
      if (head - base === line.length - 1) clearOthers(search, state);
      return comparison;
    },
    found: (commit) => recordCulprit(search, commit, suspect),
    leftOpen: async (range) => void (await pairOthers(search, range, suspect)),
    narrowed({ from, to }): void {
      const range = `${shortCommit(idAt(search, from))}..${shortCommit(idAt(search, to))}`;
      const builds = count(Math.ceil(Math.log2(to - from)) + 1, 'build');
      testbed.session.log.info(
        `Bisecting ${describeCase(state.result)}: ${count(to - from, 'commit')} left in ${range}, about ${builds}.`,
      );
    },
    revertOf(commit): number | undefined {
      const id = idAt(search, commit);
      const index = line.findIndex(({ reverts }) => reverts.some((named) => id.startsWith(named)));
      return index > commit ? index : undefined;
    },
  };
}

/** Two launches of every case on each end. Returns the series that may be slower, and at least the worst. */
async function survey(search: Search, states: readonly CaseState[]): Promise<Suspect[] | Obstacle> {
  const ends: [number, number] = [0, search.line.length - 1];
  const obstacle = await pairCommits(search, states, ends, (sofar) =>
    [...sofar.values()].every(({ launches }) => launches >= MIN_LAUNCHES),
  );
  if (obstacle) return obstacle;
  const all = states.flatMap((state) =>
    [...comparisons(search, state)].map(([key, one]) => ({
      state,
      key,
      size: one.change,
      explained: 0,
      threshold: one.threshold,
    })),
  );
  if (all.length === 0) return caseObstacle(search, states[0] as CaseState, ends);
  for (const state of states.filter((one) => comparisons(search, one).size === 0)) {
    const { failure, unpaired } = state.result;
    search.testbed.session.log.warn(
      `${quote(describeCase(state.result))} is left out: ${failure ? failureLine(failure) : (unpaired?.reason ?? 'the ends share no gated series')}`,
    );
  }
  return all
    .sort((a, b) => b.size - a.size)
    .filter(({ size, threshold }, index) => index === 0 || size > threshold / 2);
}

/** The worst series leads. Another gets its turn only if the searches so far do not explain it. */
async function searchLine(
  search: Search,
  states: readonly CaseState[],
  rows: BisectOptions['rows'],
): Promise<Remainder[]> {
  const last = search.line.length - 1;
  const cases = states.map((state) => ({ ...state.result, state }));
  const known = rows?.flatMap((row) => {
    const { state } = caseOfRow(row, cases) ?? {};
    return state && !isCount(row) ? { state, key: rowKey(row), size: sizeOfRow(row), explained: 0 } : [];
  });
  if (known?.length === 0) throw new InputError("none of the slower cases can be paired on this runner's hardware.");
  const suspects = known ?? (await survey(search, states));
  if ('broken' in suspects) return [{ from: 0, to: last, why: suspects.broken === undefined ? 'stopped' : 'broken' }];
  search.suspects = suspects.sort((a, b) => b.size - a.size);
  const isDue = ({ size, explained, cleared }: Suspect): boolean =>
    !cleared && !(explained > 0 && explained >= EXPLAINED_SHARE * size);
  const open: Remainder[] = [];
  for (const [index, suspect] of suspects.entries()) {
    if (!isDue(suspect)) continue;
    const ranges = await bisect(benchFor(search, suspect), last, suspect.explained);
    // A case often has a series that is too noisy to confirm, beside the one that was searched.
    const leadsCase = suspects.find(({ state }) => state === suspect.state) === suspect;
    const isNew = ({ from, to, why }: OpenRange): boolean =>
      why !== 'same' &&
      (why !== 'noisy' || leadsCase) &&
      !open.some((one) => one.from === from && one.to === to && one.why === why);
    open.push(...ranges.filter(isNew).map((range) => ({ ...range, searched: suspect.state })));
    // Creep moves most series alike, and each would cost a whole search.
    if (!ranges.some(({ why }) => why === 'stopped' || why === 'spread') && !hasBrokenEnd(search)) continue;
    const others = suspects.slice(index + 1).filter((other) => isDue(other) && other.state !== suspect.state);
    const unsearched = [...new Set(others.map(({ state }) => state))];
    return open.map((one) => (one === open.at(-1) ? { ...one, unsearched } : one));
  }
  return search.culprits.size + open.length > 0 ? open : [{ from: 0, to: last, why: 'same' }];
}

function reasonFor(search: Search, { from, to, why, searched, unsearched = [] }: Remainder): string {
  const named = ({ result }: CaseState): string => quote(describeCase(result));
  const failures = [...search.failures].filter(([index]) => index >= from && index <= to);
  const broken = listSome(failures.map(([index]) => quote(shortCommit(idAt(search, index)))));
  const advice = hasBrokenEnd(search)
    ? '. Both ends have to run. If they lack a script, keep it outside the repository and give its absolute path'
    : '';
  const reasons = {
    same: 'the two ends do not differ beyond the threshold on this machine',
    noisy: `${searched ? named(searched) : 'it'} looks slower at the bad end, but pairs could not confirm it. Raise \`max-pairs\`, or lengthen the benchmark`,
    stopped: search.testbed.session.stopped() ?? 'a commit that was measured before has stopped working',
    broken: `${broken} could not be measured: ${failures[0]?.[1].replace(/\.$/, '')}${advice}`,
    small: 'this commit seems to add to the slowdown, but pairs did not confirm it beyond the threshold',
    spread: 'the slowdown is spread over several commits, and none is beyond the threshold',
  };
  if (unsearched.length === 0) return reasons[why];
  const whole = [0, search.line.length - 1].map((index) => shortCommit(idAt(search, index))).join('..');
  return `${reasons[why]}. Other cases look slower in ${quote(whole)} and were not searched: ${listSome(unsearched.map(named))}`;
}

function bisectionOf(search: Search, open: readonly Remainder[]): Bisection {
  const { hide } = search.testbed;
  const range = (from: number, to: number, reason: string): Unresolved => ({
    from: idAt(search, from),
    to: idAt(search, to),
    reason: hide(reason),
  });
  const unresolved = open.map((one) => range(one.from, one.to, reasonFor(search, one)));
  const culprits: Culprit[] = [];
  for (const [index, culprit] of [...search.culprits].sort(([a], [b]) => a - b)) {
    if (culprit.parent === idAt(search, index - 1)) culprits.push(culprit);
    else
      unresolved.push(
        range(
          0,
          index,
          'the good end is on another branch, and the commit from which that branch starts is already slower',
        ),
      );
  }
  const outcome = (['stopped', 'same'] as const).find((why) => open.some((one) => one.why === why)) ?? 'searched';
  return { culprits, unresolved, outcome };
}

/** Searches the first parents from `good` to `bad`, both full ids, for as long as the config's `budget`. */
export async function bisectCommits(good: string, bad: string, options: BisectOptions): Promise<Bisection> {
  const { config, head, checkouts, log } = options;
  const clone = { ...options, directory: head.directory, token: checkouts?.token, env: commandEnv(options.env) };
  const line = await firstParents(clone, good, bad);
  const load: Store['load'] = async (key) =>
    options.baselines?.find(({ hardware }) => hardware === key) ?? NO_STORE.load(key);
  const store = { ...NO_STORE, load };
  let bisection: Bisection = { culprits: [], unresolved: [], outcome: 'searched' };
  const { run } = await withTestbed({ ...options, store, shard: undefined }, async (testbed) => {
    const states = testbed.states.filter(({ item }) => !whyUnpairable(item.suite));
    const [first] = testbed.states;
    if (!states[0])
      throw new InputError(
        `Nothing can be bisected: ${first ? whyUnpairable(first.item.suite) : '`only` leaves no case on this hardware'}.`,
      );
    const pair = openAnyCommits(testbed, config);
    const search: Search = { testbed, pair, line, suspects: [], culprits: new Map(), failures: new Map() };
    bisection = bisectionOf(search, await searchLine(search, states, options.rows));
    const { sides } = testbed;
    const doubt = bisection.outcome === 'same' && sides.whyVoid(sides.open(good), sides.open(bad), undefined);
    return doubt ? [{ level: 'warning', text: `A slowdown may be hidden, since ${doubt.reason}.` }] : [];
  });
  for (const { level, text } of run.caveats) if (level === 'warning') log.warn(text);
  return bisection;
}
