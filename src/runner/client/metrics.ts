import { createHash } from 'node:crypto';
import type { LatencyTargets } from '../../config/config.ts';
import { mean } from '../../model/numbers.ts';
import type { Metric, Work } from '../../model/run.ts';
import type { Completion } from './stream.ts';

/** Interpolated between neighbours, as NumPy's is. */
function percentile(sorted: Float64Array, fraction: number): number {
  const rank = fraction * (sorted.length - 1);
  const [low = 0, high = 0] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return low + (high - low) * (rank % 1);
}

function latencies(name: string, values: number[]): Metric[] {
  if (values.length === 0) return [];
  const sorted = Float64Array.from(values).sort();
  const time = { unit: 'ms', better: 'lower' } as const;
  return [
    { metric: `mean_${name}_ms`, ...time, value: mean(values) },
    { metric: `median_${name}_ms`, ...time, value: percentile(sorted, 0.5) },
    { metric: `p99_${name}_ms`, ...time, value: percentile(sorted, 0.99), info: true },
  ];
}

export function latenciesOf({ sent, arrivals, ended, outputTokens }: Completion): {
  ttft: number;
  tpot: number | undefined;
  e2el: number;
} {
  const [ttft, e2el] = [(arrivals[0] ?? sent) - sent, ended - sent];
  return { ttft, e2el, tpot: outputTokens > 1 ? (e2el - ttft) / (outputTokens - 1) : undefined };
}

/** The largest of a request's latencies, each as a share of its target. At most 1 when it meets them all. */
export function shareOfTargets(answer: Completion, targets: LatencyTargets<number>): number {
  const took = latenciesOf(answer);
  return Math.max(
    ...(['ttft', 'tpot', 'e2el'] as const).map((name) => (took[name] ?? 0) / (targets[name] ?? Infinity)),
  );
}

/** An answer that comes in one piece says nothing of the time between tokens. A piece too short to hold them all does. */
function wasStreamed({ arrivals, text, outputTokens }: Completion): boolean {
  return arrivals.length > 1 || (!!text && Buffer.byteLength(text) < outputTokens);
}

/** The figures of `vllm bench serve`, under its names. */
export function summarize(
  answers: Completion[],
  seconds: number,
  targets: LatencyTargets<number> = {},
): { metrics: Metric[]; work: Work } {
  const requests = answers.map(latenciesOf);
  const tpots = requests.flatMap(({ tpot }) => tpot ?? []);
  const good = answers.filter((answer) => shareOfTargets(answer, targets) <= 1);
  const gaps = answers.flatMap(({ arrivals }) =>
    arrivals.slice(1).map((time, before) => time - (arrivals[before] ?? time)),
  );
  const input = answers.reduce((sum, { promptTokens }) => sum + promptTokens, 0);
  const output = answers.reduce((sum, { outputTokens }) => sum + outputTokens, 0);
  const rate = (metric: string, amount: number, unit: string): Metric => ({
    metric,
    unit,
    better: 'higher',
    value: amount / seconds,
  });
  return {
    metrics: [
      ...latencies(
        'ttft',
        requests.map(({ ttft }) => ttft),
      ),
      ...latencies('tpot', answers.some(wasStreamed) ? tpots : []),
      ...latencies('itl', gaps),
      ...latencies(
        'e2el',
        requests.map(({ e2el }) => e2el),
      ),
      rate('request_throughput', answers.length, 'req/s'),
      ...(Object.values(targets).some(Boolean) ? [rate('request_goodput', good.length, 'req/s')] : []),
      rate('output_throughput', output, 'tok/s'),
      rate('total_token_throughput', input + output, 'tok/s'),
    ],
    work: { requests: answers.length, 'input tokens': input, 'output tokens': output },
  };
}

/** Stands for all that was generated. `answers` are in the order of the requests, whichever finished first. */
export function digestOf(answers: Completion[]): string {
  const hash = createHash('sha256');
  for (const { text } of answers) hash.update(JSON.stringify(text));
  return hash.digest('hex').slice(0, 16);
}
