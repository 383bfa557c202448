import { type CellPair, pairsAlong } from '../config/axis.ts';
import type { Config } from '../config/config.ts';
import type { CaseState } from '../experiment/case-state.ts';
import type { Side, Sides } from '../experiment/side.ts';
import type { NamedValues } from '../model/causes.ts';
import { InputError } from '../model/errors.ts';
import { describeFailure } from '../model/failure.ts';
import { caseKey, describeCase, describeParams, type Params } from '../model/params.ts';
import type { CaseResult, Caveat, Launch } from '../model/run.ts';
import { selects } from '../model/selector.ts';
import { listSome, quote } from '../model/text.ts';
import { type Case, sharesRunningServer } from '../runner/case.ts';
import { describeChanges, environmentChanges } from '../warnings/environment.ts';
import { failUnpaired, type MeasureOptions, measureCases, NO_STORE } from './measure.ts';
import { type Measurement, withTestbed } from './testbed.ts';

const SHOWN_SETTINGS = 6;

/** The cases with a later value of the axis. Those with the first are launched only as their bases. */
function withLaterValues(config: Config, pairs: readonly CellPair[], axis: string): Config {
  const picked = ({ suite, head }: CellPair): boolean =>
    config.only.some((one) => selects(one, { suite: suite.name, params: head }, 'pr'));
  if (config.only.length > 0 && !pairs.some(picked))
    throw new InputError(`--only leaves no case with a later value of "${axis}". The first value needs no selector.`);
  const suites = config.suites.map((suite) => ({
    ...suite,
    cells: pairs.filter((pair) => pair.suite === suite && pair.base).map(({ head }) => head),
  }));
  const policy = { ...config.policy, 'min-compared': undefined };
  return { ...config, policy, suites: suites.filter(({ cells }) => cells.length > 0) };
}

/** Whatever base is asked for is the head's build, launched with the first value of the axis. */
function sidesAlong(axis: string, baseOf: (item: Case) => Params, sides: Sides, head: Side): Sides {
  const base: Side = {
    ...head,
    caseOf: (item) => ({
      ...head.caseOf({ ...item, params: baseOf(item) }),
      seededAs: item,
      ownText: sharesRunningServer(item, axis),
    }),
  };
  return { ...sides, head: () => head, open: () => base, changeCostsBuild: () => false, whyVoid: () => undefined };
}

function changedSettings({ pairing }: CaseResult): string {
  const [base, head] = [pairing?.base[0], pairing?.head[0]].map((launch: Launch | undefined): NamedValues => {
    const settings = launch?.benchmarks.flatMap((one) => Object.entries(one.settings)) ?? [];
    return Object.fromEntries(settings.map(([name, value]) => [name, String(value)]));
  });
  return describeChanges(environmentChanges(base ?? {}, head ?? {}), SHOWN_SETTINGS);
}

function axisCaveats(pairs: readonly CellPair[], states: readonly CaseState[], axis: string): Caveat[] {
  const alone = pairs.flatMap(({ suite, head, base }) =>
    base ? [] : describeCase({ suite: suite.name, params: head }),
  );
  const settings = [...new Set(states.map(({ result }) => changedSettings(result)))].filter(Boolean);
  const unmatched = `Not compared, as no case differs from it only in having the first value of ${quote(axis)}`;
  return [
    ...(alone.length > 0 ? [{ level: 'warning' as const, text: `${unmatched}: ${listSome(alone.map(quote))}.` }] : []),
    ...settings.map((text): Caveat => ({ level: 'note', text: `Settings that change with ${quote(axis)}: ${text}.` })),
  ];
}

/** Pairs each later value of an axis with its first, on one build of `commit`, or else of the working tree. */
export async function measureAxis(
  axis: string,
  commit: string | undefined,
  given: Omit<MeasureOptions, 'store' | 'role'>,
): Promise<Measurement> {
  const pairs = pairsAlong(given.config.suites, axis);
  const config = withLaterValues(given.config, pairs, axis);
  const bases = new Map(pairs.map(({ suite, head, base }) => [caseKey({ suite: suite.name, params: head }), base]));
  const baseOf = ({ suite, params }: Case): Params => bases.get(caseKey({ suite: suite.name, params })) ?? params;
  const options: MeasureOptions = {
    ...given,
    config,
    role: 'pr',
    store: NO_STORE,
    namedBase: axis,
    chooseSides: (sides) =>
      sidesAlong(axis, baseOf, sides, commit || config.build ? sides.open(commit) : sides.workspace),
  };

  const { run, comparator } = await withTestbed(options, async (testbed) => {
    const { states, sides } = testbed;
    const unbuilt = await sides.activate(sides.head());
    if (unbuilt) throw new InputError(describeFailure(unbuilt));
    for (const state of states) state.plan({ axis: { name: axis, first: baseOf(state.item)[axis] ?? '' } });
    await measureCases(testbed, options, { screened: sides.head(), recorded: () => undefined, endsWhenSettled: false });
    failUnpaired(states);
    return axisCaveats(pairs, states, axis);
  });
  const firsts = run.cases.flatMap((result) => (result.axis ? describeParams({ [axis]: result.axis.first }) : []));
  // A rule may be for a case that the axis leaves out.
  return { run: { ...run, against: [...new Set(firsts)].join(' or '), leftOut: [] }, comparator };
}
