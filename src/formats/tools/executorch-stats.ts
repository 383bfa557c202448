import { has, numberOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, shown } from '../format.ts';

export const executorchStats: Format = {
  name: 'executorch-stats',
  manual: {
    reads: "The `PyTorchObserver {…}` line of ExecuTorch's LLM runner. Times are the differences of its timestamps.",
  },
  measures: [
    higher('{prefill,decode}_token_per_sec', 'tok/s'),
    lower('{ttft,inference}_ms', 'ms'),
    shown(lower('model_load_ms', 'ms')),
  ],
  unused: '{*_{start,end}_ms,first_token_ms,aggregate_*,SCALING_*}',
  matches: (record) => has(record, 'inference_start_ms', 'inference_end_ms', 'first_token_ms', 'generated_tokens'),
  entries(record): RawBenchmark {
    const span = (from: string, to: string): number => numberOf(record[`${to}_ms`]) - numberOf(record[`${from}_ms`]);
    const times = {
      ttft_ms: span('inference_start', 'first_token'),
      inference_ms: span('inference_start', 'inference_end'),
      model_load_ms: span('model_load_start', 'model_load_end'),
    };
    return {
      work: { 'input tokens': record.prompt_tokens, 'output tokens': record.generated_tokens },
      values: { ...record, ...times },
    };
  },
};
