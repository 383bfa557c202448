import type { Format } from './format.ts';
import { csv, native } from './freeform.ts';
import { aiperf, genaiPerf } from './tools/aiperf.ts';
import { amInstrument } from './tools/am-instrument.ts';
import { bencher } from './tools/bencher.ts';
import { executorchStats } from './tools/executorch-stats.ts';
import { githubActionBenchmark } from './tools/github-action-benchmark.ts';
import { go } from './tools/go.ts';
import { googleBenchmark } from './tools/google-benchmark.ts';
import { guidellm } from './tools/guidellm.ts';
import { hyperfine } from './tools/hyperfine.ts';
import { junit } from './tools/junit.ts';
import { llamaBatchedBench } from './tools/llama-batched-bench.ts';
import { llamaBench } from './tools/llama-bench.ts';
import { lmEval } from './tools/lm-eval.ts';
import { mlperf } from './tools/mlperf.ts';
import { ncclTests } from './tools/nccl-tests.ts';
import { nvbench } from './tools/nvbench.ts';
import { optimumBenchmark } from './tools/optimum-benchmark.ts';
import { perfAnalyzer } from './tools/perf-analyzer.ts';
import { pytestBenchmark } from './tools/pytest-benchmark.ts';
import { qefficient } from './tools/qefficient.ts';
import { servingConsole } from './tools/serving-console.ts';
import { sglangOneBatch, sglangServing } from './tools/sglang.ts';
import { trtexec } from './tools/trtexec.ts';
import { trtllmBench } from './tools/trtllm-bench.ts';
import { trtllmModule } from './tools/trtllm-module.ts';
import { trtllmPerfCsv } from './tools/trtllm-perf-csv.ts';
import { vllmLatency, vllmThroughput } from './tools/vllm-offline.ts';
import { vllmServe } from './tools/vllm-serve.ts';
import { yalis } from './tools/yalis.ts';

/** A record goes to the first format that matches it, so SGLang's comes before that of vLLM, which it extends. */
export const FORMATS: Format[] = [
  native,
  sglangServing,
  vllmServe,
  vllmLatency,
  vllmThroughput,
  sglangOneBatch,
  servingConsole,
  llamaBench,
  trtllmBench,
  aiperf,
  genaiPerf,
  guidellm,
  trtexec,
  mlperf,
  nvbench,
  llamaBatchedBench,
  ncclTests,
  lmEval,
  optimumBenchmark,
  yalis,
  qefficient,
  trtllmModule,
  trtllmPerfCsv,
  amInstrument,
  executorchStats,
  perfAnalyzer,
  junit,
  pytestBenchmark,
  googleBenchmark,
  hyperfine,
  go,
  githubActionBenchmark,
  bencher,
  csv,
];

export const FORMAT_NAMES: readonly string[] = FORMATS.map(({ name }) => name);
