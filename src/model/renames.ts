import { caseKey, type Params, type Scalar } from './params.ts';

/** How a suite's cases were called before. All but `suite` and `dropped` go by today's names. */
export interface FormerName {
  suite?: string | undefined;
  axes?: Record<string, string> | undefined;
  values?: Record<string, Record<string, Scalar>> | undefined;
  added?: Params | undefined;
  dropped?: Params | undefined;
  benchmarks?: Record<string, string> | undefined;
}

interface CaseName {
  suite: string;
  params: Params;
}

function lookUp<T>(table: Record<string, T> | undefined, name: Scalar): T | undefined {
  return table && Object.hasOwn(table, String(name)) ? table[String(name)] : undefined;
}

/** What a case was called, in the order of `was`. One with another value of an `added` axis is new. */
export function formerCases(today: CaseName, was: readonly FormerName[] = []): CaseName[] {
  return was.flatMap(({ suite = today.suite, axes, values, added, dropped }): CaseName[] => {
    const params: Params = { ...dropped };
    for (const [axis, value] of Object.entries(today.params)) {
      const measured = lookUp(added, axis);
      if (measured === undefined) params[lookUp(axes, axis) ?? axis] = lookUp(lookUp(values, axis), value) ?? value;
      else if (String(measured) !== String(value)) return [];
    }
    return caseKey({ suite, params }) === caseKey(today) ? [] : [{ suite, params }];
  });
}

/** Today's name of a benchmark. A former name also stands for the start of a longer one, up to a `[`, `::` or `/`. */
export function renamedBenchmark(name: string, benchmarks: Record<string, string> = {}): string {
  const [today = '', former = ''] =
    Object.entries(benchmarks).find(
      ([, old]) => name.startsWith(old) && /^($|\[|::|\/)/.test(name.slice(old.length)),
    ) ?? [];
  return today + name.slice(former.length);
}
