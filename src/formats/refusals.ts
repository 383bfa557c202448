import { traitsOf } from '../model/names.ts';
import type { Benchmark } from '../model/run.ts';
import { faultAt, linesWith, type Stream } from './stream.ts';
import { SAVE_AS_UTF8, UNDECODED } from './text.ts';

type Refusal = [mark: RegExp, reason: string];

const DEVICES = 'describes devices, not a benchmark. Leave it out of `results`.';
const QEFFICIENT = "belongs to QEfficient's own gate. Read `perf_report.json`.";

/** Tables whose columns would pass for metrics, by their header. */
const TABLES: Refusal[] = [
  [/(^|, ?)(pci\.bus_id|gpu_uuid|utilization\.gpu|memory\.(total|used)|power\.draw|gpu_clock__MHz)\b/m, DEVICES],
  [/^"?Run Info"?,"?Run Info/m, "is guidellm's CSV, which names no load. Read its JSON report."],
  [/\bBus-Id\b|^Model,Version,Status$|^Option,Value$/, 'describes a machine or a server, not a benchmark.'],
  [/^model_key,metric,baseline/m, QEFFICIENT],
];

const DOCUMENTS: Refusal[] = [
  [/"benchmark_values"/, "is vLLM's copy for the PyTorch dashboard. Leave `*.pytorch.json` out of `results`."],
  [/"hardware_profiles"|"percentage_tolerance"/, QEFFICIENT],
  [/"card\d+": *\{/, DEVICES],
];

/** Files that are not read, by a mark in their first lines. */
const REFUSALS: Refusal[] = [
  ...DOCUMENTS,
  [/^Benchmark +Time +CPU +Iterations/m, "is Google Benchmark's console table. Add `--benchmark_format=json`."],
  [/^ *Time \(mean ± σ\)/m, 'is hyperfine\'s console output. Add `--export-json "$PERF_OUTPUT"`.'],
  [/^Name \(time in .?s\)/m, 'is pytest-benchmark\'s console table. Add `--benchmark-json "$PERF_OUTPUT"`.'],
  [
    /^Avg latency: [\d.]+ seconds|^Throughput: [\d.]+ requests\/s/m,
    'is vLLM\'s console output. Add `--output-json "$PERF_OUTPUT"`.',
  ],
  [/<nvidia_smi_log>|^(GPU \d+: .*UUID.*\n(.*UUID.*\n)*\s*$|QID \d)/, DEVICES],
  ...TABLES,
];

/** Whether a stream's JSON, or a table in it, is of a kind whose numbers would pass for metrics. */
export function isForeign({ bytes }: Stream, header?: string[]): boolean {
  const text = header?.join(',') ?? bytes.toString('latin1', 0, 2000);
  return (header ? TABLES : DOCUMENTS).some(([mark]) => mark.test(text));
}

function isLoneHeader(text: string): boolean {
  const names = text.split(/[,;\t]/);
  return (
    !/[\n{]/.test(text) && names.length > 1 && names.some((name) => !/\S \S+ /.test(name) && traitsOf(name).better)
  );
}

/**
 * Refuses bytes that are not UTF-8 where they may be part of a result: in what was read, beside a number, or in a
 * unit. Elsewhere they do no harm, and engines do log parts of characters.
 */
export function refuseUndecoded(streams: Stream[], benchmarks: Benchmark[]): void {
  for (const stream of streams.filter(({ bytes }) => bytes.includes(UNDECODED))) {
    const read = JSON.stringify(benchmarks).includes(UNDECODED);
    for (const { at, text } of linesWith(stream, UNDECODED)) {
      if (read || /\d ?\ufffd|\ufffds\b/.test(text)) throw faultAt(stream, at, `is not UTF-8 text. ${SAVE_AS_UTF8}`);
    }
  }
}

/** What to say of a source in which nothing was found. */
export function whyNothing(streams: Stream[]): string {
  const head = streams.map(({ bytes }) => bytes.toString('utf8', 0, 64 * 1024)).find((text) => text.trim());
  if (!head) return 'is empty.';
  if (head.startsWith(`\x1f${UNDECODED}`)) return 'is gzip-compressed. Unpack it first.';
  if (head.startsWith('PK\x03\x04')) return 'is a zip archive or a workbook. Unpack it, or save the sheet as CSV.';
  if (head.includes('\0')) return `is a binary file, or UTF-16 with no byte-order mark. ${SAVE_AS_UTF8}`;
  // A job's log often starts with the banner of nvidia-smi, which on its own has only a date outside its boxes.
  const unboxed = head.replace(/^[|+].*$/gm, '').replace(/^\w{3} \w{3} +\d+ [\d:]+ \d{4}/, '');
  const reason = REFUSALS.find(([mark]) => mark.test(unboxed.trim() ? unboxed : head))?.[1];
  if (reason) return reason;
  if (head.includes(UNDECODED)) return `holds no results, and is not UTF-8 text. ${SAVE_AS_UTF8}`;
  if (/\{'\w+': /.test(head)) return 'holds a Python dict, which is not JSON. Print it with `json.dumps`.';
  if (/^\[$/m.test(head) && !/\]$/m.test(head)) return 'holds a JSON array that is truncated before any result.';
  if (isLoneHeader(head.trim())) return 'holds no results: the table has a header and no rows.';
  const example = '`{"latency_ms": 41.2}`';
  if (/^\s*[[{]/.test(head)) {
    try {
      JSON.parse(head);
      return `holds no results: its JSON has no number, as ${example} has.`;
    } catch {
      if (/^\s*(\{|\[\s*$)/.test(head) && !/^\s*\{\s*"/.test(head)) return 'holds malformed or truncated JSON.';
    }
  }
  return `holds no results in a known format. Print JSON such as ${example}, set \`patterns\` to read a log, or name the result file in \`results\`.`;
}
