import { count } from './numbers.ts';
import { paramsKey } from './params.ts';
import type { Report } from './report.ts';

type Outcome = Pick<Report, 'verdict' | 'rows' | 'caveats'>;

/** Why a slowdown cannot be ruled out, in a few words each. A red run is decided, and has none. */
export function whyInconclusive({ verdict, rows, caveats }: Outcome): string[] {
  if (verdict === 'error' || verdict === 'regressed' || verdict === 'changed') return [];
  const named = new Set(caveats.flatMap(({ inconclusive }) => inconclusive ?? []));
  const unsure = new Set(
    rows
      .filter(({ status }) => status === 'unsure')
      .map(({ suite, benchmark, params, hardware }) => [suite, benchmark, paramsKey(params), hardware].join('\0')),
  );
  return named.size > 0 || unsure.size === 0 ? [...named] : [`${count(unsure.size, 'case')} may be slower`];
}

/** The headline, the output `inconclusive` and `fail-on: inconclusive` all go by this. */
export function isInconclusive(report: Outcome): boolean {
  return whyInconclusive(report).length > 0;
}
