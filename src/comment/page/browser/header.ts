import { isStale } from '../../../model/chart.ts';
import type { RecordedRun } from '../../../model/history.ts';
import { count } from '../../../model/numbers.ts';
import type { BaselineState, BaselineSummary, Verdict } from '../../../model/report.ts';
import type { Payload } from '../payload.ts';
import { element, prose } from './element.ts';
import type { Series } from './series.ts';
import { type Context, commitLink, stamp } from './words.ts';

const STATES: Record<Exclude<BaselineState, 'found'>, string> = {
  'first-run': 'nothing is recorded yet',
  'new-hardware': 'nothing is recorded on this hardware',
  'no-ancestor': 'no ancestor of this commit is recorded',
  expired: 'the baseline has expired',
  unreadable: 'the baseline could not be read',
};

const TONES: Record<Verdict, string> = {
  error: 'failed',
  regressed: 'regressed',
  changed: 'incomparable',
  accepted: 'unsure',
  'not-compared': 'unsure',
  'not-needed': 'improved',
  passed: 'improved',
};

/** A pass that has something to warn of must not look like a clean one. */
function hasWarnings({ report, inconclusive }: Payload, all: Series[]): boolean {
  return (
    inconclusive ||
    all.some(({ status }) => status === 'regressed') ||
    report.caveats.some(({ level }) => level === 'warning')
  );
}

function headline(payload: Payload, all: Series[]): string {
  const { report, failedCases: failed, failures } = payload;
  const regressed = all.filter(({ status }) => status === 'regressed').length;
  const findings = [
    failed && `${count(failed, 'case')} failed`,
    regressed && `${regressed.toLocaleString('en')} series regressed`,
  ];
  const verdict = {
    error: failed ? '' : failures[0] ? 'Failed' : 'The baseline could not be read',
    regressed: '',
    changed: 'The benchmarks changed',
    accepted: 'Accepted by label',
    'not-compared': 'Not compared',
    'not-needed': 'Not needed',
    passed: hasWarnings(payload, all) ? 'Passed with warnings' : 'Passed',
  }[report.verdict];
  return [payload.inconclusive ? 'Inconclusive' : verdict, findings.filter(Boolean).join(', ')]
    .filter(Boolean)
    .join(': ');
}

function baseline(
  { hardware, state, commit, time, runs, unmeasured }: BaselineSummary,
  latest: RecordedRun | undefined,
  context: Context,
): HTMLElement {
  const name = element('strong', {}, hardware);
  const stale =
    latest &&
    isStale(latest, context) &&
    element(
      'span',
      { class: 'stale' },
      ' · its latest run is older: ',
      commitLink(context, latest.commit),
      ' ',
      stamp(latest.time),
    );
  if (state !== 'found') return element('li', {}, name, ` ${STATES[state]}`, stale);
  const gap = unmeasured > 0 && `, then ${count(unmeasured, 'unmeasured commit')}`;
  return element(
    'li',
    {},
    name,
    ` ${count(runs, 'run')} of ${context.branch} up to `,
    commitLink(context, commit),
    ' ',
    stamp(time),
    gap,
    stale,
  );
}

export function header(payload: Payload, all: Series[], context: Context): HTMLElement {
  const { report, compared } = payload;
  const latest = new Map(payload.latest.map(([hardware, run]) => [hardware, payload.runs[run]]));
  const notes = report.caveats.map(({ level, text }) =>
    element('li', {}, element('strong', {}, level === 'warning' ? 'Warning: ' : 'Note: '), ...prose(text)),
  );
  return element(
    'header',
    { 'data-status': report.verdict === 'passed' && hasWarnings(payload, all) ? 'unsure' : TONES[report.verdict] },
    element('p', { class: 'eyebrow' }, ['Performance history', report.name].filter(Boolean).join(' · ')),
    element('h1', {}, headline(payload, all)),
    element(
      'p',
      {},
      `${compared.toLocaleString('en')} of ${all.length.toLocaleString('en')} compared · ${context.subject} `,
      commitLink(context, report.commit),
      ' ',
      stamp(report.time),
    ),
    element(
      'ul',
      { class: 'baselines' },
      ...report.baselines.map((summary) => baseline(summary, latest.get(summary.hardware), context)),
    ),
    // Above every view and filter, since a failed case may have no series to stand in.
    ...payload.failures.map(({ text, output }, index) =>
      element(
        'details',
        { class: 'failure', open: index === 0 },
        element('summary', {}, element('strong', {}, 'Failed: '), ...prose(text)),
        element('pre', {}, output || 'No output was recorded.'),
      ),
    ),
    notes.length > 0 &&
      element(
        'details',
        { class: 'caveats', open: notes.length <= 3 },
        element('summary', {}, count(notes.length, 'caveat')),
        element('ul', {}, ...notes),
      ),
  );
}
