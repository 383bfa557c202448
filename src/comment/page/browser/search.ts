import type { Series, Step } from './series.ts';
import { type Context, identity } from './words.ts';

/** What may stand beside a whole `name=value` inside a benchmark's name. */
const BEFORE = '(?<![\\p{L}\\p{N}_])';
const AFTER = '(?![\\p{L}\\p{N}_]|[.-][\\p{L}\\p{N}])';

/** What a search looks at. */
export interface Searchable {
  /** In lower case. */
  text: string;
  commits(): string[];
}

/**
 * Whether each word of the query is in the text, or begins a commit. A word is found anywhere, but `name=value` only
 * whole, so `batch=1` is neither `batch=16` nor `max_batch=1`. `batch = 1` and `batch: 1` mean the same.
 */
export function searchTest(query: string): (target: Searchable) => boolean {
  const words =
    query
      .toLowerCase()
      .replace(/\s*=\s*|:\s+/g, '=')
      .match(/\S+/g) ?? [];
  const tests = words.map((word) => {
    const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
    const pair = /^[\p{L}\p{N}_].*[=:][\p{L}\p{N}_.+-]+$/u.test(word) && !word.includes('::');
    const pattern = new RegExp(pair ? BEFORE + literal.replace(/[=:]/g, '[=:]') + AFTER : literal, 'u');
    const isHash = /^[0-9a-f]{5,}$/.test(word);
    return ({ text, commits }: Searchable) =>
      pattern.test(text) || (isHash && commits().some((one) => one.startsWith(word)));
  });
  return (target) => tests.every((test) => test(target));
}

const commitsOf = ({ to, culprits }: Step): string[] => [to.commit, ...culprits];

/** A series is found by its names, by what changed at its steps, and by its commits. With `step`, by that step alone. */
export function searchIndex(all: Series[], context: Context): (series: Series, step?: Step) => Searchable {
  const stepTexts = new Map<Step, string>();
  for (const step of new Set(all.flatMap(({ steps }) => steps))) {
    const changes = step.changes.map(({ name, base, head }) => `${name} ${base ?? ''} ${head ?? ''}`);
    stepTexts.set(
      step,
      [...changes, ...step.moreChanges, ...commitsOf(step).map((one) => context.titles.get(one))].join(' '),
    );
  }
  // The commit of a step finds the series that it moved, and any other commit those that it measured.
  const stepped = new Set([...stepTexts.keys()].flatMap(commitsOf));
  const measured = ({ runs, older, latest }: Series): string[] =>
    [...runs, ...(older?.runs ?? []), latest ?? context].map(({ commit }) => commit).filter((one) => !stepped.has(one));
  const known = new Map<Series, Searchable>();
  return (series, step) => {
    const cached = !step && known.get(series);
    if (cached) return cached;
    const steps = step ? [step] : series.steps;
    const names = [series.metric, series.hardware, series.status, ...identity(series, context)];
    const target = {
      text: [...names, ...steps.map((one) => stepTexts.get(one))].join(' ').toLowerCase(),
      commits: () => [...steps.flatMap(commitsOf), ...(step ? [step.from?.commit ?? ''] : measured(series))],
    };
    if (!step) known.set(series, target);
    return target;
  };
}
