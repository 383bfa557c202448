import { InputError } from '../model/errors.ts';
import type { Found } from './format.ts';
import { resemblance } from './native.ts';
import type { Stream } from './stream.ts';

/** Files that hold numbers and no result that can be read, by a mark in their first lines. */
const REFUSALS: [RegExp, string][] = [
  [/"sm_version"[\s\S]*"benchmarks"/, 'is nvbench JSON, which is not read. Convert it to the native format.'],
  [
    /(^|, )(pci\.bus_id|gpu_uuid|driver_version|utilization\.gpu|memory\.total)\b.*\n|gpu_clock__MHz|<nvidia_smi_log>|^GPU \d+: .*UUID|"card\d+": *\{|^QID \d/m,
    'describes devices, not a benchmark. Leave it out of `results`.',
  ],
  [/"benchmark_values"/, "is vLLM's copy for the PyTorch dashboard. Leave `*.pytorch.json` out of `results`."],
  [
    /"hardware_profiles"|"percentage_tolerance"|^model_key,metric,baseline/,
    "belongs to QEfficient's own gate. Read `perf_report.json`.",
  ],
  [/^Benchmark +Time +CPU +Iterations/m, "is Google Benchmark's console table. Add `--benchmark_format=json`."],
  [/^ *Time \(mean ± σ\)/m, 'is hyperfine\'s console output. Add `--export-json "$PERF_OUTPUT"`.'],
  [/^Name \(time in .?s\)/m, 'is pytest-benchmark\'s console table. Add `--benchmark-json "$PERF_OUTPUT"`.'],
  [
    /^Avg latency: [\d.]+ seconds|^Throughput: [\d.]+ requests\/s/m,
    'is vLLM\'s console output. Add `--output-json "$PERF_OUTPUT"`.',
  ],
];

/** Why a stream is not read, unless a plain result was `found` in it. */
export function refusalOf({ name, bytes }: Stream, found: Found[]): InputError | undefined {
  const plain = ({ fields }: Found): boolean =>
    resemblance(fields) !== 'numbers' && typeof fields.benchmark !== 'object';
  if (found.some(plain)) return undefined;
  const head = bytes.toString('utf8', 0, 16 * 1024);
  const reason = REFUSALS.find(([mark]) => mark.test(head))?.[1];
  return reason ? new InputError(`${name}: ${reason}`) : undefined;
}

/** What to say of a source in which nothing was found. */
export function whyNothing(streams: Stream[]): string {
  const head = streams.map(({ bytes }) => bytes.toString('utf8', 0, 64 * 1024)).find((text) => text.trim());
  if (!head) return 'is empty.';
  if (head.includes('\0')) return 'is a binary file, not a result.';
  if (/\{'\w+': /.test(head)) return 'holds a Python dict, which is not JSON. Print it with `json.dumps`.';
  const example = '`{"latency_ms": 41.2}`';
  if (/^\s*[[{]/.test(head)) {
    try {
      JSON.parse(head);
      return `holds no results: its JSON is of no known format, and has no metric at its top level, as ${example} has.`;
    } catch {
      if (/^\s*(\{|\[\s*$)/.test(head) && !/^\s*\{\s*"/.test(head)) return 'holds malformed or truncated JSON.';
    }
  }
  return `holds no results in a known format. Print JSON such as ${example}, or set \`patterns\` to read a log.`;
}
