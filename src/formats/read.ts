import { InputError } from '../model/errors.ts';
import { median } from '../model/numbers.ts';
import type { Params } from '../model/params.ts';
import type { Benchmark, Metric } from '../model/run.ts';
import { combineBenchmarks } from './combine.ts';
import { metricFromName } from './names.ts';
import { decodeText } from './text.ts';

export const MAX_RESULT_BYTES = 400 * 2 ** 20;

export interface ReadOptions {
  source: string;
  format?: string | undefined;
  patterns?: Record<string, string> | undefined;
}

type Fields = Record<string, unknown>;

function parse(text: string): Fields[] {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return [];
  }
}

function metric(source: string, name: string, given: unknown): Metric {
  const full = (given && typeof given === 'object' && !Array.isArray(given) ? given : { value: given }) as Fields;
  const raw = full.value ?? full.samples;
  const samples = Array.isArray(raw) ? raw : undefined;
  const value = samples ? median(samples) : raw;
  if (typeof value !== 'number' || !(value >= 0)) throw new InputError(`${source}: \`${name}\` is not a valid number.`);
  return { metric: name, ...metricFromName(name), ...full, value, samples };
}

export function readResults(bytes: Uint8Array, { source }: ReadOptions): Benchmark[] {
  const text = decodeText(bytes, source);
  const whole = parse(text);
  const records = whole.length > 0 ? whole : text.split('\n').flatMap((line) => (line[0] === '{' ? parse(line) : []));
  const benchmarks = records.map((record): Benchmark => {
    const llama = 'avg_ts' in record;
    const metrics = llama ? { avg_ts: { value: record.avg_ts, unit: 'tok/s', better: 'higher' } } : record.metrics;
    return {
      benchmark: llama ? (record.n_gen ? `tg${record.n_gen}` : `pp${record.n_prompt}`) : String(record.benchmark ?? ''),
      params: (record.params ?? {}) as Params,
      settings: (record.settings ?? {}) as Params,
      work: {},
      metrics: Object.entries(metrics ?? record).map(([name, given]) => metric(source, name, given)),
    };
  });
  if (!benchmarks.some(({ metrics }) => metrics.length > 0)) throw new InputError(`${source}: holds no results.`);
  return combineBenchmarks([{ source, benchmarks }]);
}
