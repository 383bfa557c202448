import { slug } from '../../model/names.ts';
import { type Fields, pick } from '../fields.ts';
import { type Format, type SourceRecord, statistics } from '../format.ts';
import { numeral } from '../numerals.ts';
import { faultAt, linesFrom, linesWith, type Stream } from '../stream.ts';
import { coarselyPrinted } from './requests.ts';
import { SERVING, servingWork } from './vllm-serve.ts';

const BANNER = 'Serving Benchmark Result';

/** The ends of labels, and where they differ the keys that the same tools use in JSON, so that one rule fits both. */
const LABELS: [RegExp, string?][] = [
  [/successful requests$/, 'completed'],
  [/failed requests$/, 'failed'],
  [/total requests$/, 'num_prompts'],
  [/max(imum)? (request|reqeuest) concurrency$/, 'max_concurrency'],
  [/(request rate configured|traffic request rate)$/, 'request_rate'],
  [/benchmark duration$/, 'duration'],
  [/total input tokens$/, 'total_input_tokens'],
  [/total (generated|output) tokens$/, 'total_output_tokens'],
  [/peak output token throughput$/, 'max_output_tokens_per_s'],
  [/input token throughput$/, 'input_throughput'],
  [/output token throughput$/, 'output_throughput'],
  [/(request (through|good)put|(total|total token|user) throughput|^backend)$/],
  [/(accept|acceptance) length$|mean avg decoded tokens per iter$/, 'accept_length'],
];

const STATISTIC = /\b(mean|median|std|min|max|p\d[\d.]*)(?: dev)? +(ttft|tpot|itl|e2el|e2e latency|latency)$/;

function fieldOf(line: string): [string, unknown] | undefined {
  const colon = line.lastIndexOf(':');
  const [, label = '', unit] =
    /^(.*?) ?(?:\(([^()]*)\))?$/.exec(line.slice(0, Math.max(colon, 0)).trim().toLowerCase()) ?? [];
  const value = numeral(line.slice(colon + 1).trim(), '.');
  const [, statistic, quantity] = STATISTIC.exec(label) ?? [];
  if (quantity) return [`${statistic}_${quantity.replace(' ', '_')}_${unit}`, value];
  const [pattern, renamed] = LABELS.find(([one]) => one.test(label)) ?? [];
  const key = renamed ?? slug(pattern?.exec(label)?.[0] ?? (unit ? `${label} ${unit}` : ''));
  return key && unit !== 'retokenized' && value !== 'not set' ? [key, value] : undefined;
}

function blockAt(stream: Stream, at: number): SourceRecord {
  const fields: Fields = {};
  for (const line of linesFrom(stream, at)) {
    if (line.at === at) continue;
    if (line.text.includes(BANNER)) break;
    if (/(^|\s)={20,}$/.test(line.text)) return { at, fields };
    const [key, value] = fieldOf(line.text) ?? [];
    if (key) fields[key] ??= value;
  }
  throw faultAt(stream, at, `the "${BANNER}" block is truncated: its closing line of "=" is missing.`);
}

export const servingConsole: Format = {
  name: 'serving-console',
  manual: {
    reads: `The "${BANNER}" block of vLLM, SGLang and TensorRT-LLM, under their JSON names. With two decimals, a \`request_throughput\` under 0.5 is only shown.`,
    identity: '`max_concurrency` and `request_rate` where printed.',
    fails: 'Failed requests, no successful one, no output token, or a block with no end.',
  },
  command: 'vllm bench serve --model MODEL --dataset-name random --ignore-eos --seed "$PERF_SEED"',
  measures: [...SERVING, ...statistics('{ttft,tpot,itl,e2el,latency}_s', 's')],
  repeats: 'separate',
  find: (stream) =>
    [...linesWith(stream, BANNER)]
      .filter(({ text }) => /={3} ?Serving Benchmark Result ?=+$/.test(text))
      .map(({ at }) => blockAt(stream, at)),
  entries: (record) => ({
    params: pick(record, 'max_concurrency', 'request_rate'),
    settings: pick(record, 'backend'),
    work: servingWork(record),
    values: record,
    shown: coarselyPrinted(record.request_throughput),
  }),
};
