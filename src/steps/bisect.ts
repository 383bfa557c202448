import type { BaseReference } from '../compare/base-reference.ts';
import type { CaseComparison } from '../compare/case.ts';
import { allowedRatio, pairedOf } from '../compare/reference.ts';
import { emptyRow } from '../compare/rows.ts';
import { mean, median } from '../model/numbers.ts';
import { type Row, rowKey } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import type { Better } from '../model/units.ts';
import { type Comparison, comparisonOf } from '../stats/bisect.ts';
import { signOf } from '../stats/ratios.ts';

/** To logarithms, larger being worse. With zeros or negative values, to multiples of the mean size, whose differences are close to those. */
function scaleOf(values: readonly number[], better: Better): (value: number) => number {
  const size = mean(values.map(Math.abs)) || 1;
  const scale = values.every((value) => value > 0) ? Math.log : (value: number): number => value / size;
  return (value) => signOf(better) * scale(value);
}

function scaled({ base, head, server }: BaseReference, better: Better): BaseReference {
  const scale = scaleOf([base, head].flat(2), better);
  return { base: base.map((start) => start.map(scale)), head: head.map((start) => start.map(scale)), server };
}

/** A case's gated series in the terms of a bisect, by `rowKey`. One that has no pairs is left out. */
export function comparisonsOf({ subject, series: all }: CaseComparison): Map<string, Comparison> {
  return new Map(
    all.flatMap((one) => {
      const { series, gate, pairs, test, need, learned } = one;
      if (!pairs || !gate.better || gate.level === 'info') return [];
      const threshold = Math.log(allowedRatio(one, gate.better, median(pairs.base.flat())));
      const comparison = comparisonOf(
        { ...scaled(pairs, gate.better), noise: learned?.noise, threshold },
        { slower: pairedOf(test)?.outcome === 'worse', done: !need || need === 'gain' },
      );
      return [[rowKey(emptyRow(subject, 'info', '', series)), comparison] as const];
    }),
  );
}

/** The change of a report's row, on the same scale. */
export function sizeOfRow({ baseline, current, better }: Row): number {
  const [from, to] = [baseline ?? 0, current ?? 0];
  const scale = scaleOf([from, to], better ?? 'lower');
  return scale(to) - scale(from);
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
