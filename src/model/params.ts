export type Scalar = string | number | boolean;

/** Named values: a case's matrix cell, a benchmark's own parameters, or settings. */
export type Params = Record<string, Scalar>;

/** The metrics of a benchmark share its parameters, which are never changed. */
const keys = new WeakMap<Params, string>();

/** Equal for equal parameters, whatever their order and whether a value is `8` or `"8"`. */
export function paramsKey(params: Params): string {
  let key = keys.get(params);
  if (key === undefined) {
    key = Object.keys(params)
      .sort()
      .map((name) => `${name.length}:${name}=${String(params[name]).length}:${params[name]} `)
      .join('');
    keys.set(params, key);
  }
  return key;
}

/** Whether one can stand in for the other. Cheaper than their keys, and stricter: `8` is not `"8"`. */
export function sameParams(a: Params, b: Params): boolean {
  if (a === b) return true;
  for (const name in a) if (a[name] !== b[name]) return false;
  return Object.keys(a).length === Object.keys(b).length;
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

/** The last name in a model's path. A hub's name, such as `Qwen/Qwen3-8B`, is no path. */
function modelName(value: string): string {
  if (!/^[/.~$]|\/.*\/|\/.*\.[a-z]+$/.test(value)) return value;
  // Hugging Face's cache has the name above the revision.
  return value.replace(/(\/snapshots\/[\da-f]{40})?\/*$/, '').replace(/^.*\/(models--)?/, '') || value;
}

/** `batch=8 model=a.gguf` */
export function describeParams(params: Params, wholePaths = false): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${!wholePaths && /model/i.test(name) ? modelName(String(value)) : value}`)
    .join(' ');
}

/** The name of the suite that the action's own `run` and `results` inputs declare. It is left out of labels. */
export const DEFAULT_SUITE = 'default';

type Named = { suite: string; benchmark?: string; params: Params };

function caseName(item: Named, wholePaths: boolean): string {
  const words = [
    item.suite === DEFAULT_SUITE ? '' : item.suite,
    item.benchmark,
    describeParams(item.params, wholePaths),
  ];
  return words.filter(Boolean).join(' ') || item.suite;
}

/** `decode prefill batch=8`: the words by which people know a case or one of its benchmarks. */
export function describeCase(item: Named): string {
  return caseName(item, false);
}

/** For a table. Models keep their paths where nothing else tells two cases apart. */
export function describeEachCase(items: readonly Named[]): string[] {
  const [short, whole] = [items.map(describeCase), items.map((item) => caseName(item, true))];
  return new Set(short).size < new Set(whole).size ? whole : short;
}
