/** NaN for no values. */
export function median(values: readonly number[]): number {
  const sorted = values.length > 1 ? new Float64Array(values).sort() : values;
  const low = sorted[(sorted.length - 1) >> 1] ?? Number.NaN;
  const high = sorted[sorted.length >> 1] ?? Number.NaN;
  return low === high ? low : low / 2 + high / 2;
}

/** NaN for no values. */
export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Without the gaps. A list that has none is not copied. */
export function present(values: readonly (number | null)[]): number[] {
  return values.includes(null) ? values.filter((value) => value !== null) : (values as number[]);
}

/** With null for each NaN. A list that never held a null takes a third of the memory, so one with no NaN is not copied. */
export function withGaps(values: number[]): (number | null)[] {
  return values.includes(Number.NaN) ? values.map((value) => (Number.isNaN(value) ? null : value)) : values;
}

/** `1 case`, `3 cases` */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n} ${n === 1 ? one : many}`;
}

/** `45 s`, `22 min`, `3 h`, `12 days` */
export function describeDuration(ms: number): string {
  const seconds = ms / 1000;
  if (seconds < 10) return `${Number(seconds.toPrecision(2))} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 2 * 3600) return `${Math.round(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.round(seconds / 86_400)} days`;
}
