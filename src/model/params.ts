export type Scalar = string | number | boolean;

/** Named values: a case's matrix cell, a benchmark's own parameters, or settings. */
export type Params = Record<string, Scalar>;

/** The metrics of a benchmark come one after another and share its parameters, which are never changed. */
let latest = { params: {} as Params, key: '' };

/** Equal for equal parameters, whatever their order and whether a value is `8` or `"8"`. */
export function paramsKey(params: Params): string {
  if (params !== latest.params) {
    let key = '';
    for (const name of Object.keys(params).sort()) {
      const value = String(params[name]);
      key += `${name.length}:${name}=${value.length}:${value} `;
    }
    latest = { params, key };
  }
  return latest.key;
}

/** A series' parameters: its case's, then its benchmark's own. One that contradicts the case's is `result.NAME`. */
export function joinParams(ofCase: Params, ofBenchmark: Params): Params {
  if (Object.keys(ofBenchmark).length === 0) return ofCase;
  if (Object.keys(ofCase).length === 0) return ofBenchmark;
  const own = Object.entries(ofBenchmark).map(([name, value]) => {
    const clashes = Object.hasOwn(ofCase, name) && String(ofCase[name]) !== String(value);
    return [clashes ? `result.${name}` : name, value];
  });
  return { ...ofCase, ...Object.fromEntries(own) };
}

export function caseKey({ suite, params }: { suite: string; params: Params }): string {
  return `${suite}\0${paramsKey(params)}`;
}

export function benchmarkKey({ benchmark, params }: { benchmark: string; params: Params }): string {
  return `${benchmark}\0${paramsKey(params)}`;
}

/** `prompt-len` gives `MATRIX_PROMPT_LEN`. */
export function matrixVariable(axis: string): string {
  return `MATRIX_${axis.toUpperCase().replace(/[^A-Z0-9]/g, '_')}`;
}

/** `batch=8 prompt=128` */
export function describeParams(params: Params): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');
}

/** The name of the suite that the action's own `run` and `results` inputs declare. It is left out of labels. */
export const DEFAULT_SUITE = 'default';

/** `decode prefill batch=8`: the words by which people know a case or one of its benchmarks. */
export function describeCase(item: { suite: string; benchmark?: string; params: Params }): string {
  const words = [item.suite === DEFAULT_SUITE ? '' : item.suite, item.benchmark, describeParams(item.params)];
  return words.filter(Boolean).join(' ') || item.suite;
}
