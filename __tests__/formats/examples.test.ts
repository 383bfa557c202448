import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { project, ROOT } from '../support/cli.ts';
import { instrumented, LLAMA, SAMPLES, SERVED } from './samples.ts';

const CORPUS = resolve(ROOT, process.env.PERF_SHARED ?? '../shared', 'corpus');
const SYSTEMS = join(CORPUS, 'reference-systems');
if (!existsSync(CORPUS)) console.warn(`Skipping the examples' check: there is no ${CORPUS}. Set PERF_SHARED.`);

const script = (body) => `#!/bin/bash\n${body}\n`;
const EMULATOR = { 'scripts/run_android_emulator.sh': script('cp sample result.txt') };
const LAST = '"$BASH_ARGV"';

/** An example's own config, less its build, its server and all but a first case, with scripts in place of the engine's programs. */
function example(name, programs = {}) {
  const config = parse(readFileSync(join(ROOT, 'examples', name, 'perf-regression.yml'), 'utf8'));
  for (const suite of Object.values(config.suites)) {
    delete suite.server;
    for (const values of Object.values(suite.matrix ?? {})) values.length = 1;
  }
  const repo = project({
    '.github/perf-regression.yml': { ...config, pairing: 'never', slurm: undefined, environment: undefined },
    '.venv/bin/activate': '',
    ...programs,
  });
  const run = async (...flags) => {
    const { json, stderr } = await repo.json(['run', '--hardware', 'test', ...flags], {
      PATH: `${repo.dir}:${process.env.PATH}`,
    });
    expect(
      json.caveats.filter(({ text }) => text.includes('matches nothing')),
      stderr,
    ).toEqual([]);
    return json;
  };
  return { repo, run };
}

const regressed = ({ rows }) =>
  rows.filter(({ status }) => status === 'regressed').map(({ benchmark, metric }) => `${benchmark} ${metric}`);

describe.skipIf(!existsSync(CORPUS))("each example, on its system's output", () => {
  test('yalis', async () => {
    const { repo, run } = example('yalis', { srun: script(`cp sample ${LAST}`) });
    repo.write({ sample: readFileSync(`${SYSTEMS}/yalis/perf_baselines.json`) });
    await run('--save');
    repo.write({ sample: readFileSync(`${SYSTEMS}/yalis/perf_results_pr.json`) });
    expect(regressed(await run()).sort()).toEqual(
      ['e2e_ms', 'tbt_ms', 'throughput_tps'].map((metric) => `batch_8_prompt_128_decode_128 ${metric}`),
    );
  });

  test('executorch', async () => {
    const { repo, run } = example('executorch', EMULATOR);
    repo.write({ sample: readFileSync(`${SYSTEMS}/executorch/am_instrument_pass.txt`) });
    const { verdict, rows } = await run();
    expect([
      verdict,
      rows
        .filter(({ compared }) => compared)
        .map(({ metric }) => metric)
        .sort(),
    ]).toEqual(['passed', ['measured_tps', 'stability_mean_tps', 'ttft_ms']]);
    repo.write({ sample: readFileSync(`${SYSTEMS}/executorch/am_instrument_fail.txt`) });
    expect(regressed(await run())).toEqual(['testTpsAboveThreshold measured_tps']);
  });

  test.each([
    [
      'tensorrt-llm',
      {
        pytest: script(`cat '${SYSTEMS}/trtllm/module_stdout.txt'`),
        python: script(`cat '${SYSTEMS}/trtllm/trtllm-benchmark.0.0.log'`),
      },
    ],
    ['vllm', { vllm: script(`cp '${CORPUS}/vllm-serve/2025-09-gpt-oss.json' ${LAST}`) }],
    ['llama-cpp', { 'build/bin/llama-bench': script(`cat '${CORPUS}/llama-bench/epyc-cpu.json'`) }],
  ])('%s', async (name, programs) => {
    const { run } = example(name, programs);
    await run('--save');
    expect((await run()).verdict).toBe('passed');
  });
});

const sample = (format) => SAMPLES.find((one) => one.format === format).text;
const printing = (text) => script(`cat <<'END'\n${text.trim()}\nEND`);
const YALIS = { metadata: { precision: 'bf16' }, benchmarks: { long: { prompt_length: 512, ttft_ms: 23, tbt_ms: 9 } } };
const INSTRUMENTED = instrumented().replace(
  'load_ms=950.0',
  'ttft_ms=950.0\nINSTRUMENTATION_STATUS: stability_mean_tps=14',
);

test.each([
  ['yalis', { srun: script(`cp sample ${LAST}`), sample: JSON.stringify(YALIS) }],
  ['executorch', { ...EMULATOR, sample: INSTRUMENTED }],
  [
    'qefficient',
    {
      sample: sample('junit'),
      pytest: script(`cp sample ${LAST}`),
      python: script('mkdir -p "$QEFF_HOME"; echo weights > "$QEFF_HOME/model.onnx"'),
    },
  ],
  [
    'tensorrt-llm',
    {
      pytest: printing(sample('trtllm-module').replace('  max:', '  mean: 9.9 µs\n  max:')),
      python: printing(sample('serving-console')),
    },
  ],
  ['vllm', { vllm: script(`cp sample ${LAST}`), sample: JSON.stringify({ ...SERVED, p99_ttft_ms: 70 }) }],
  ['llama-cpp', { 'build/bin/llama-bench': printing(JSON.stringify([{ ...LLAMA, n_prompt: 512, n_gen: 0 }])) }],
])('the %s example compares an invented result, and each of its rules matches', async (name, programs) => {
  const { run } = example(name, programs);
  await run('--save');
  expect((await run()).verdict).toBe('passed');
});
