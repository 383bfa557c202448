import { buildReport } from '../../src/compare/report.ts';
import { parseConfig } from '../../src/config/load.ts';
import { combineBenchmarks } from '../../src/formats/combine.ts';
import { readResults } from '../../src/formats/read.ts';
import { recordedFrom } from '../../src/formats/recorded.ts';
import { compareResults } from '../../src/pipeline/offline.ts';

/** Bytes and strings as they are; anything else as JSON. */
export function bytesOf(content) {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
}

export function read(content, options = {}) {
  return readResults(bytesOf(content), { source: 'result', ...options });
}

export function lines(...records) {
  return `${records.map((record) => (typeof record === 'string' ? record : JSON.stringify(record))).join('\n')}\n`;
}

/** `prefill batch=8 ttft_ms 41.2 ms lower` */
export function describeRow({ benchmark, params, metric, value, unit, better }) {
  const pairs = Object.entries(params).map(([name, given]) => `${name}=${given}`);
  return [benchmark, ...pairs, metric, String(value), unit, better].filter(Boolean).join(' ');
}

/** Every metric as `describeRow` has it, followed by `shown` where it is not gated by default. */
export function rowsOf(content, options) {
  return read(content, options).flatMap(({ metrics, ...identity }) =>
    metrics.map((metric) => describeRow({ ...identity, ...metric }) + (metric.info ? ' shown' : '')),
  );
}

const { policy } = parseConfig({ path: 'perf.yml', text: 'threshold: 5%' }, {});

/** The report that `compare` gives. */
export function compared(base, head, options = {}) {
  const before = read(base, options);
  const recorded = recordedFrom(before);
  const after = combineBenchmarks([{ source: 'head', benchmarks: read(head, { ...options, recorded }) }], { recorded });
  const info = { name: '', role: 'pr', commit: '', branch: 'main', time: new Date(0) };
  return buildReport(info, compareResults({ suite: 'default', base: before, head: after }, policy, info));
}
