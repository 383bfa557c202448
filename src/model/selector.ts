import type { Params } from './params.ts';
import type { Role } from './report.ts';

/** Globs, of which any may match. */
export type Globs = string[];

/** Picks series. A field that is left out matches everything. */
export interface Selector {
  suite?: Globs | undefined;
  benchmark?: Globs | undefined;
  metric?: Globs | undefined;
  hardware?: Globs | undefined;
  where?: Record<string, Globs> | undefined;
  on?: Role | undefined;
}

/** A series or a case. A field that is not known yet rules nothing out. */
export interface Subject {
  suite: string;
  params: Params;
  benchmark?: string;
  metric?: string;
  hardware?: string | undefined;
}

const compiled = new Map<string, RegExp>();

/** The glob that matches this text alone. */
export const literalGlob = (text: string): string => text.replace(/[*?]/g, '\\$&');

/**
 * `*` stands for any text and `?` for one character, unless a backslash comes first. All else is literal, since names
 * hold brackets and slashes.
 */
export function matchesGlob(glob: string, text: string): boolean {
  let pattern = compiled.get(glob);
  if (!pattern) {
    const source = glob.replace(/\\[*?]|\*+|[?\\^$.|+()[\]{}]/g, (token) => {
      if (token.startsWith('*')) return '.*';
      if (token === '?') return '.';
      return token.length > 1 ? token : `\\${token}`;
    });
    pattern = new RegExp(`^${source}$`, 's');
    compiled.set(glob, pattern);
  }
  return pattern.test(text);
}

function matchesAny(globs: Globs | undefined, text: string | undefined): boolean {
  return !globs || text === undefined || globs.some((glob) => matchesGlob(glob.toLowerCase(), text.toLowerCase()));
}

export function selects(selector: Selector, subject: Subject, role: Role): boolean {
  return (
    (selector.on ?? role) === role &&
    matchesAny(selector.suite, subject.suite) &&
    matchesAny(selector.benchmark, subject.benchmark) &&
    matchesAny(selector.metric, subject.metric) &&
    matchesAny(selector.hardware, subject.hardware) &&
    Object.entries(selector.where ?? {}).every(
      ([name, globs]) => Object.hasOwn(subject.params, name) && matchesAny(globs, String(subject.params[name])),
    )
  );
}

export function describeSelector({ suite, benchmark, metric, hardware, where, on }: Selector): string {
  return Object.entries({ suite, benchmark, metric, hardware, ...where, on })
    .flatMap(([name, globs]) => (globs ? [`${name}: ${globs}`] : []))
    .join(', ');
}
