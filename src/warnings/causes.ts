import type { CaseComparison, Comparator } from '../compare/case.ts';
import { isStep } from '../compare/history-entry.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { decideStatus } from '../compare/status.ts';
import type { Cause, NamedValues } from '../model/causes.ts';
import { groupBy } from '../model/groups.ts';
import type { RecordedRun } from '../model/history.ts';
import { caseKey, describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult, Caveat, Launch, Machine, Run } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import { describeChanges, environmentChanges, factChanges } from './environment.ts';

const SHOWN = { environment: 3, facts: 4 };
const MAX_CAUSES = 20;
const MAX_CHANGES = 200;

const MACHINE = ['driver', 'toolkit', 'power', 'clocks', 'image'];

const factsOf = (launches: readonly Launch[]): NamedValues[] => launches.flatMap(({ facts }) => (facts ? [facts] : []));

const factKey = (result: CaseResult, name: string): string => `${caseKey(result)}\0${name}`;

/** A pattern that has stopped matching, as after an engine reworded its log, would never show a change. */
function unmatchedFacts({ cases }: Run): Caveat[] {
  return groupBy(cases, ({ suite }) => suite).flatMap((results) => {
    const all = factsOf(
      results.flatMap(({ launches, pairing }) => [...launches, ...(pairing?.head ?? []), ...(pairing?.base ?? [])]),
    );
    const names = Object.keys(all[0] ?? {}).filter((name) => all.every((facts) => !facts[name]));
    const text = `In the \`facts\` of ${quote(results[0]?.suite ?? '')}, nothing in the log matches ${listSome(names.map(quote))}. Correct the pattern, or remove it.`;
    return names.length > 0 ? [{ level: 'warning', text }] : [];
  });
}

/** What a history keeps of a run on one hardware key, beside its values and its machine. */
export function recordedContext(run: Run, hardware: string): Pick<RecordedRun, 'environment' | 'facts'> {
  const facts = run.cases
    .filter((result) => result.hardware === hardware)
    .flatMap((result) =>
      Object.entries(factsOf(result.launches).at(-1) ?? {}).map(([name, value]) => [factKey(result, name), value]),
    );
  const environment = run.environments?.[hardware];
  return { ...(environment && { environment }), ...(facts.length > 0 && { facts: Object.fromEntries(facts) }) };
}

function isRegressed(series: SeriesComparison): boolean {
  return decideStatus(series, { whyNew: '', unretried: false }).status === 'regressed';
}

function causeOf(result: CaseResult, { environment, facts }: Pick<Cause, 'environment' | 'facts'>): Cause {
  const { profile = [], profiles } = result.evidence ?? {};
  const changed = (['environment', 'facts'] as const).flatMap((kind) => {
    const changes = { environment, facts }[kind];
    return changes.length > 0 ? describeChanges(changes, SHOWN[kind]) : [];
  });
  return {
    cases: [describeCase(result)],
    hardware: result.hardware,
    lines: [...changed, ...profile],
    environment: environment.slice(0, MAX_CHANGES),
    facts,
    ...(profiles && { profiles }),
  };
}

/** What differs between the two sides of a pair. They share a machine. */
export function pairedCause(result: CaseResult): Cause {
  const { base = [], head = [] } = result.pairing ?? {};
  return causeOf(result, {
    environment: result.evidence?.environment ?? [],
    facts: factChanges(factsOf(base), factsOf(head)),
  });
}

/** What differs from the last run that recorded the case. What only one of the two recorded is unknown, not changed. */
function recordedCause(result: CaseResult, before: RecordedRun, run: Run, withEnvironment: boolean): Cause {
  const head = factsOf([...result.launches, ...result.retries]);
  const base = Object.keys(head.at(-1) ?? {}).flatMap((name) => {
    const value = before.facts?.[factKey(result, name)];
    return value === undefined ? [] : [[name, value]];
  });
  const facts = factChanges([Object.fromEntries(base)], head);
  if (!withEnvironment) return causeOf(result, { environment: [], facts });
  const [machine = {}, environment] = [
    result.machine ?? run.machines[result.hardware],
    run.environments?.[result.hardware],
  ];
  const side = (own: Machine, packages: NamedValues | undefined): NamedValues => ({
    ...(before.environment && environment && packages),
    ...Object.fromEntries(
      MACHINE.filter((fact) => machine[fact] && before.machine[fact]).map((fact) => [fact, own[fact] ?? '']),
    ),
  });
  const changes = environmentChanges(side(before.machine, before.environment), side(machine, environment));
  return causeOf(result, { environment: changes, facts });
}

function moved({ series, failure }: CaseComparison, role: Role): boolean {
  const stepped = (one: SeriesComparison): boolean =>
    isStep(one) || (!!one.pairs && one.historyTest?.outcome === 'worse');
  return !failure && series.some((one) => isRegressed(one) || (role === 'baseline' && stepped(one)));
}

/** The causes of red rows and of steps, a note for each fact that changed in another case, and a warning for one that was not found. */
export function findCauses(
  run: Run,
  { baselines, compareCase }: Pick<Comparator, 'baselines' | 'compareCase'>,
  role: Role,
): { causes: Cause[]; caveats: Caveat[] } {
  const recorded = new Map(
    baselines.flatMap(({ hardware, history }) => history?.runs.map((one) => [hardware + one.id, one] as const) ?? []),
  );
  const [red, others]: [Cause[], Cause[]] = [[], []];
  for (const result of run.cases) {
    const comparison = compareCase(result);
    const before = recorded.get(result.hardware + comparison.past?.runs.at(-1));
    const isRed = moved(comparison, role);
    // A pair clears a step that the machine or its packages made, and then only the history can name them.
    const paired = result.pairing && (!before || !isRed || comparison.series.some(isRegressed));
    const cause = paired ? pairedCause(result) : before && recordedCause(result, before, run, isRed);
    if (cause?.lines.length) (isRed ? red : others).push(cause);
  }
  const merged = (causes: Cause[]): Cause[] =>
    groupBy(causes, ({ hardware, lines, profiles }) => JSON.stringify([hardware, lines, profiles]))
      .flatMap(([first, ...rest]) => (first ? { ...first, cases: [first, ...rest].flatMap(({ cases }) => cases) } : []))
      .sort((a, b) => Number(!a.profiles) - Number(!b.profiles))
      .slice(0, MAX_CAUSES);
  const notes = merged(others).map(
    ({ cases, lines }): Caveat => ({
      level: 'note',
      text: `Changed in ${listSome(cases.map(quote))}: ${lines.join('; ')}.`,
    }),
  );
  return { causes: merged(red), caveats: [...unmatchedFacts(run), ...notes] };
}
