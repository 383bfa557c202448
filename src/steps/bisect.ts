import type { CaseComparison } from '../compare/case.ts';
import { emptyRow } from '../compare/rows.ts';
import { median } from '../model/numbers.ts';
import { type Row, rowKey, slowdownOf } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import type { Comparison } from '../stats/bisect.ts';
import { trimmedMean } from '../stats/interval.ts';
import { signOf } from '../stats/ratios.ts';

/** The logarithm of the ratio. For zeros and negative values, the difference over the mean size, which is close to it. */
function differenceOf(base: number, head: number): number {
  if (base > 0 && head > 0) return Math.log(head / base);
  return (2 * (head - base)) / (Math.abs(head) + Math.abs(base)) || 0;
}

/** A case's gated series in the terms of a bisect, by `rowKey`. One that has no pairs is left out. */
export function comparisonsOf({ subject, series: all }: CaseComparison): Map<string, Comparison> {
  return new Map(
    all.flatMap(({ series, gate: { better }, pairs, test }) => {
      if (!pairs || test?.method !== 'paired' || !better) return [];
      const differences = pairs.base
        .slice(0, pairs.head.length)
        .map((base, pair) => signOf(better) * differenceOf(median(base), median(pairs.head[pair] ?? base)));
      const comparison = { slower: test.outcome === 'worse', differences, threshold: Math.log(test.limit) };
      return [[rowKey(emptyRow(subject, 'info', '', series)), comparison] as const];
    }),
  );
}

export function sizeOf({ differences }: Comparison): number {
  return trimmedMean(differences).value;
}

/** The same for a row of a report. */
export function sizeOfRow({ change, better, baseline, current }: Row): number {
  const size = change === null ? Infinity : Math.log(slowdownOf(change, better));
  return Number.isFinite(size) ? size : Math.abs(differenceOf(baseline ?? 0, current ?? 0));
}

type CaseId = Pick<CaseResult, 'suite' | 'params' | 'hardware'>;

/** The case that gave a row. A row has its case's parameters, and may have more. */
export function caseOfRow<T extends CaseId>(row: Row, cases: readonly T[]): T | undefined {
  const owns = ({ suite, params, hardware }: CaseId): boolean =>
    suite === row.suite &&
    hardware === row.hardware &&
    Object.entries(params).every(([name, value]) => String(row.params[name]) === String(value));
  return cases.filter(owns).sort((a, b) => Object.keys(b.params).length - Object.keys(a.params).length)[0];
}
