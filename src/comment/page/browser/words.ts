import { isStale } from '../../../model/chart.ts';
import { DEFAULT_SUITE } from '../../../model/params.ts';
import type { Status } from '../../../model/status.ts';
import type { Payload } from '../payload.ts';
import { type Child, element } from './element.ts';
import type { Series, Step } from './series.ts';

/** What every part of the page needs to name things. */
export interface Context {
  branch: string;
  /** `this PR` or `this run` */
  subject: string;
  /** With no slash at its end. Empty when commits cannot be linked. */
  repository: string;
  manyHardware: boolean;
  /** Of the run that the report is about. */
  commit: string;
  time: string;
  /** By commit. */
  titles: Map<string, string>;
}

export function contextOf({ report, repositoryUrl, subjects, titles }: Payload): Context {
  return {
    branch: report.branch || 'history',
    subject: report.role === 'pr' ? 'this PR' : 'this run',
    repository: /^https?:\/\//i.test(repositoryUrl) ? repositoryUrl.replace(/\/+$/, '') : '',
    commit: report.commit,
    time: report.time,
    titles: new Map(titles),
    manyHardware: subjects.some(({ hardware }) => hardware !== subjects[0]?.hardware),
  };
}

/** What to call the run that gave a series' row. */
export function subjectOf({ latest }: Pick<Series, 'latest'>, context: Context): string {
  return latest && isStale(latest, context) ? `run of ${latest.time.slice(0, 10)}` : context.subject;
}

/** A status always has its mark beside its colour. */
export const MARKS: Record<Status, string> = {
  failed: '!',
  regressed: '✕',
  incomparable: '≠',
  missing: '∅',
  unsure: '?',
  improved: '✓',
  new: '+',
  info: 'i',
  unchanged: '=',
  skipped: '»',
  removed: '−',
};

export function mark(status: Status): HTMLElement {
  return element('span', { class: 'mark', 'aria-hidden': 'true' }, MARKS[status]);
}

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });

export function amount(value: number | null, unit = ''): string {
  if (value === null) return '–';
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-5 && size < 1e12);
  return `${plain ? digits.format(value) : Number(value.toPrecision(4)).toExponential()} ${unit}`.trim();
}

/** `2026-03-14 09:30 UTC`: the same for every reader, and for the CI logs. */
export function moment(time: string): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? time : `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

export function stamp(time: string): HTMLElement {
  return element('time', { datetime: time }, moment(time));
}

export function short(commit: string): string {
  return commit.slice(0, 7);
}

export function link({ repository }: Context, path: string, text: Child): HTMLElement | null {
  return repository ? element('a', { href: `${repository}/${path}`, target: '_blank', rel: 'noreferrer' }, text) : null;
}

export function commitLink(context: Context, commit: string): HTMLElement | null {
  if (!commit) return null;
  const code = element('code', {}, short(commit));
  const title = context.titles.get(commit);
  const linked = link(context, `commit/${encodeURIComponent(commit)}`, code) ?? code;
  return title ? element('span', {}, linked, ' ', element('q', {}, title)) : linked;
}

/** `a1b2c3d..e4f5a6b`, linked to the commits between them. */
export function rangeLink(context: Context, { from, to }: Pick<Step, 'from' | 'to'>): Child {
  if (!from?.commit || !to.commit || from.commit === to.commit) return commitLink(context, to.commit);
  const code = element('code', {}, `${short(from.commit)}..${short(to.commit)}`);
  return link(context, `compare/${encodeURIComponent(from.commit)}...${encodeURIComponent(to.commit)}`, code) ?? code;
}

/** What tells a series from the others of its metric. */
export function identity(series: Series, context: Context): string[] {
  return [
    series.suite === DEFAULT_SUITE ? '' : series.suite,
    series.benchmark,
    ...[...series.axes].map(([name, value]) => `${name}=${value}`),
    context.manyHardware ? series.hardware : '',
  ].filter(Boolean);
}

export function title(metric: string, words: string[]): HTMLElement {
  return element(
    'span',
    { class: 'title' },
    element('strong', {}, metric),
    ' ',
    element('span', { class: 'words' }, ...words.flatMap((word) => [element('span', {}, word), ' '])),
  );
}
