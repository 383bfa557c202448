import { compareWithBase } from '../compare/base-reference.ts';
import type { CaseComparison } from '../compare/case.ts';
import { allowedRatio, byStart } from '../compare/reference.ts';
import type { SeriesComparison } from '../compare/series.ts';
import type { StoppingRule } from '../stats/paired.ts';
import { agreementTolerance } from '../stats/screen.ts';
import { NO_TURNS, sumOf, type Turns } from './costs.ts';
import { slowdownOf } from './standing.ts';

/** How an experiment goes on, if its further launches repeat those so far. The real stopping rule says when it ends. */

export interface Projection {
  toDecide: Turns;
  toProveGain: Turns;
  /** Set if it will fail the gate. */
  toRed?: Turns | undefined;
}

/** The series of a case move together, so the slowest and the fastest few speak for it. */
const SERIES_AT_EACH_END = 6;
/** Long experiments are looked at less often, since each look costs more. */
const GROWTH = 0.2;

function repeated(starts: readonly number[][], length: number): number[][] {
  return Array.from({ length }, (_, start) => starts[start % starts.length] ?? []);
}

function projectSeries(one: SeriesComparison, { subject, series }: CaseComparison, rule: StoppingRule): Projection {
  const { gate, pairs, learned, historyTest, observed } = one;
  const server = subject.launches?.[0]?.start !== undefined;
  const head = pairs?.head ?? (server ? byStart(one.series.values, subject.launches ?? []) : [observed.slice(-1)]);
  // Until the base has been launched, its history stands in for it, or else the head does.
  const base = pairs?.base ?? [head[0]?.map((value) => historyTest?.baseline ?? value) ?? []];
  const better = gate.better ?? 'lower';
  const test = { better, threshold: allowedRatio(one, better, base[0]?.[0] ?? 0), exact: one.series.exact };
  const tolerance = agreementTolerance(series.filter((other) => other.learned).length);
  const prior = { ...learned, ...learned?.level, tolerance, quiet: true, ...rule };
  const size = { base: base.length, head: head.length };
  let cleared: Turns | undefined;
  for (;;) {
    const reference = { base: repeated(base, size.base), head: repeated(head, size.head), server };
    const { finding, done, next } = compareWithBase(reference, test, prior);
    const turns = { base: size.base - (pairs?.base.length ?? 0), head: size.head - head.length };
    if (finding === 'likely-better') cleared ??= turns;
    const toRed = finding === 'worse' && gate.level === 'fail' ? turns : undefined;
    if (done) return { toDecide: cleared ?? turns, toProveGain: turns, toRed };
    const step = Math.max(1, Math.floor(GROWTH * Math.min(size.base, size.head)));
    if (server) size[next ?? 'base'] += step;
    else size.base = size.head += step;
  }
}

export function project(comparison: CaseComparison, rule: StoppingRule): Projection {
  const open = comparison.series.filter(({ need }) => need).sort((a, b) => slowdownOf(a) - slowdownOf(b));
  const ends = new Set([...open.slice(0, SERIES_AT_EACH_END), ...open.slice(-SERIES_AT_EACH_END)]);
  const each = [...ends].map((one) => projectSeries(one, comparison, rule));
  const shortestFirst = (all: Turns[]): Turns[] => all.sort((a, b) => sumOf(a) - sumOf(b));
  return {
    toDecide: shortestFirst(each.map(({ toDecide }) => toDecide)).at(-1) ?? NO_TURNS,
    toProveGain: shortestFirst(each.map(({ toProveGain }) => toProveGain)).at(-1) ?? NO_TURNS,
    toRed: shortestFirst(each.flatMap(({ toRed }) => toRed ?? []))[0],
  };
}
