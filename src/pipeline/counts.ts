import type { CaseComparison } from '../compare/case.ts';
import { gateFor } from '../compare/rules.ts';
import type { Policy } from '../config/config.ts';
import type { CaseState } from '../experiment/case-state.ts';
import type { Session } from '../experiment/session.ts';
import type { Side, Sides } from '../experiment/side.ts';
import type { SideName } from '../experiment/turns.ts';
import { type Failure, newFailure } from '../model/failure.ts';
import { groupBy } from '../model/groups.ts';
import { present } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Benchmark, Caveat } from '../model/run.ts';
import { COUNT_METRICS, COUNTS_BENCHMARK, countsBenchmark, isCount } from '../model/runner-metrics.ts';
import { quote } from '../model/text.ts';
import { recordedCounts } from '../profiles/counts.ts';
import { needsFixture } from '../runner/profiler.ts';
import type { Captures } from './captures.ts';

/** Takes the counts of the suites that have `counts: true`, each in its first case. */
export interface Counter {
  /** Counts on the head, while the server of these cases is still up. */
  countHead(side: Side, launched: readonly CaseState[]): Promise<void>;
  /** Counts on the base where that is needed, and costs no start. */
  countBase(side: Side): Promise<void>;
  /** Asks the base about the counts that are still in doubt. Returns the cases that it counted, with their base. */
  confirm(head: Side, baseOf: (state: CaseState) => Promise<string | undefined>): Promise<Map<CaseState, Side>>;
  caveats: Caveat[];
}

export interface CounterOptions {
  states: readonly CaseState[];
  session: Session;
  sides: Sides;
  captures: Captures;
  policy: Policy;
  role: Role;
}

const NO_CALLS = 'its `profile` holds no calls to count. Record a PyTorch trace, or export `cuda_api_sum` from nsys';

const MAX_BASE_CAPTURES = 2;

/** Whether a capture of the base commit would settle something. */
function needsBaseCounts({ subject, series, failure }: CaseComparison): boolean {
  const { pairingMode, baseUnmeasured, paired, baseCaptures = 0 } = subject;
  if (!pairingMode || failure || baseCaptures >= MAX_BASE_CAPTURES) return false;
  return series.some(({ series, gate, test, track, history }) => {
    if (!isCount(series) || gate.level === 'info') return false;
    // A base that differs from its own history may differ from itself.
    if (baseCaptures > 0) return test?.outcome === 'worse' && test.baseline !== present(history).at(-1);
    return test?.outcome === 'unsure' || ((!track || !!baseUnmeasured) && (!!paired || gate.level === 'fail'));
  });
}

export function openCounter({ states, session, sides, captures, policy, role }: CounterOptions): Counter {
  const counted = groupBy(states, ({ item }) => item.suite.name).flatMap(([first]) =>
    first?.item.suite.counts ? first : [],
  );
  const uncounted = new Set(counted);
  const caveats: Caveat[] = [];
  const comparisonOf = ({ result }: CaseState): CaseComparison => session.compareCase(result);
  const isMeasured = (state: CaseState): boolean => state.result.launches.length > 0 && !comparisonOf(state).failure;

  function warn({ result }: CaseState, what: string, why: string): void {
    const text = `The counts of ${quote(describeCase(result))} were not ${what}: ${why.replace(/\.$/, '')}.`;
    caveats.push({ level: 'warning', text });
  }

  /** Whether a rule fails the run on this count. */
  function isGated({ result: { suite, params, hardware } }: CaseState, metric: string): boolean {
    const subject = { suite, params, hardware, metric, benchmark: COUNTS_BENCHMARK };
    const { level, limitLevel, min, max } = gateFor(policy, subject, { better: 'lower' }, role);
    return level === 'fail' || (limitLevel === 'fail' && !!(min ?? max));
  }

  async function count(state: CaseState, name: SideName, side: Side): Promise<Benchmark | Failure> {
    const inPlace = needsFixture(state.item.suite) && captures.isReady(state, side);
    let failure = await captures.take(state, name, side);
    if (failure && inPlace) failure = await captures.take(state, name, side);
    const profile = failure ?? (await captures.read(state, name));
    if (typeof profile === 'string') return newFailure('invalid', profile);
    if ('cause' in profile) return profile;
    const benchmark = countsBenchmark(recordedCounts(profile));
    return benchmark.metrics.length > 0 ? benchmark : newFailure('invalid', NO_CALLS);
  }

  /** Returns why it could not. */
  async function countOnBase(state: CaseState, side: Side): Promise<string | undefined> {
    while (state.result.counts && needsBaseCounts(comparisonOf(state))) {
      const { head, base } = state.result.counts;
      const counts = await count(state, 'base', side);
      if ('cause' in counts) return `on the base, ${counts.cause}`;
      state.addFinding({ counts: { head, base: [...base, counts] } });
    }
    return undefined;
  }

  return {
    caveats,
    async countHead(side, launched): Promise<void> {
      const due = launched.filter((state) => uncounted.has(state) && isMeasured(state));
      for (const state of due) {
        uncounted.delete(state);
        const head = await count(state, 'head', side);
        if (!('cause' in head)) state.addFinding({ counts: { head, base: [] } });
        else if (COUNT_METRICS.some((metric) => isGated(state, metric))) state.fail(head, 'when its counts were taken');
        else warn(state, 'taken', head.cause);
      }
      await captures.release();
    },
    async countBase(side): Promise<void> {
      for (const state of counted) if (captures.isReady(state, side)) await countOnBase(state, side);
    },
    async confirm(head, baseOf): Promise<Map<CaseState, Side>> {
      const bases = new Map<CaseState, Side>();
      for (const state of counted.filter((one) => needsBaseCounts(comparisonOf(one)))) {
        const commit = session.stopped() ? undefined : await baseOf(state);
        const base = commit && sides.open(commit);
        const why = base
          ? ((await sides.activate(base))?.cause ??
            (await countOnBase(state, base)) ??
            sides.whyVoid(base, head, undefined)?.reason)
          : (session.stopped() ?? 'no base commit is known');
        if (base && !why) bases.set(state, base);
        if (!why) continue;
        state.discardBaseCounts();
        warn(state, 'compared with the base commit', why);
      }
      await captures.release();
      return bases;
    },
  };
}
