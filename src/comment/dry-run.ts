import type { DryRun } from '../model/dry-run.ts';
import { count, describeDuration } from '../model/numbers.ts';
import { describeEachCase } from '../model/params.ts';
import type { Column } from './table.ts';
import { alignColumns, joinParagraphs } from './terminal.ts';

const MAX_CASES = 200;

const time = (seconds: number | undefined): string => (seconds === undefined ? '' : describeDuration(1000 * seconds));

function caseTable({ cases, estimates }: DryRun): string[] {
  const shown = cases.slice(0, MAX_CASES);
  const launches = shown.map(({ launches, warmups }) => {
    if (launches === 0) return 'only read';
    return warmups > 0 ? `${count(warmups, 'warm-up')} + ${launches - warmups}` : String(launches);
  });
  const table = alignColumns([
    { title: 'Case', kind: 'name', cells: describeEachCase(shown) },
    { title: 'Launches', kind: 'figure', cells: launches },
    ...estimates.map(
      ({ hardware }): Column => ({
        title: hardware,
        kind: 'figure',
        cells: shown.map(({ seconds }) => time(seconds[hardware])),
      }),
    ),
  ]);
  return cases.length > MAX_CASES ? [...table, `and ${cases.length - MAX_CASES} more, which --json lists`] : table;
}

function ruleList({ threshold, rules }: DryRun): string[] {
  return [
    `Threshold: ${threshold}`,
    ...rules.map(({ selector, effects, cases }, index) => {
      const reach = cases > 0 ? `up to ${count(cases, 'case')}` : 'no case of this run';
      return `Rule ${index + 1} (${selector || 'everything'}) sets ${effects || 'nothing'}, for ${reach}`;
    }),
  ];
}

function totals({ cases, skipped, serverStarts, pairing, estimates }: DryRun): string[] {
  const launches = cases.reduce((sum, item) => sum + item.launches, 0);
  const amounts = [
    count(cases.length, 'case'),
    count(launches, 'launch', 'launches'),
    serverStarts > 0 && count(serverStarts, 'server start'),
    skipped > 0 && `${skipped} left out`,
  ];
  const expected = estimates.map(({ hardware, seconds, worstSeconds, withoutBuilds, cases: timed }) => {
    const share = timed < cases.length ? `, for the ${timed} of ${cases.length} cases that it has timed` : '';
    const builds = withoutBuilds ? ', plus builds, which no run has timed' : '';
    return `Expected time on ${hardware}: ${time(seconds)}${share}. If every case stays in doubt: ${time(worstSeconds)}${builds}.`;
  });
  const further: Record<string, string> = {
    never: 'On top of that, a suspect is launched again. Pairing is off.',
    auto: 'On top of that, each case that the history cannot clear is launched in pairs with the base commit.',
    always: 'Every case is also launched in pairs with the base commit, which the time includes.',
  };
  return [
    `${amounts.filter(Boolean).join(', ')}. Nothing was launched.`,
    ...(expected.length > 0
      ? expected
      : ['Expected time: unknown until a run of these cases is recorded in the store.']),
    further[pairing] ?? '',
  ];
}

export function renderDryRun(run: DryRun): string {
  return joinParagraphs([
    caseTable(run),
    ruleList(run),
    run.caveats.map(({ text }) => `Warning: ${text}`),
    totals(run),
  ]);
}
