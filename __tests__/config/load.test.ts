import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';

const RUN = `run: touch ran; echo "{\\"a_ms\\":1}"`;
const SUITE = `suites:\n  decode:\n    ${RUN}\n`;

test.for([
  [`${SUITE}treshold: 5%`, /perf\.yml:4: treshold: unknown key\. Did you mean "threshold"\?/],
  [`${SUITE}    warm_up: 1`, /perf\.yml:4: suites\.decode\.warm_up: .*"warmup"/],
  [`${SUITE}threshold: 0.10`, /perf\.yml:4: threshold: expected a percentage such as 5%.*bare number/],
  [`${SUITE}threshold: 0.5x`, /perf\.yml:4: threshold: /],
  [`${SUITE}threshold: 1,000%`, /perf\.yml:4: threshold: /],
  [`${SUITE}threshold:`, /perf\.yml:4: threshold: expected/],
  [`${SUITE}rules:\n  - level: info\n  - level: wran`, /perf\.yml:6: rules\[1\]\.level: .*Did you mean "warn"/],
  [`${SUITE}rules:\n  - metric: *_ms`, /perf\.yml:5: .*quotes/],
  [`${SUITE}rules:\n  - max-cv: 5`, /perf\.yml:5: rules\[0\]\.max-cv: /],
  [`${SUITE}    timeout: 30`, /perf\.yml:4: suites\.decode\.timeout: expected a time with its unit/],
  [`${SUITE}    repeats: 0`, /repeats: expected a whole number from 1/],
  [`${SUITE}    format: vlm-serve`, /Did you mean "vllm-serve"/],
  [`${SUITE}    patterns: { a_ms: "(" }`, /perf\.yml:4: suites\.decode\.patterns\.a_ms: /],
  [`${SUITE}    matrix:\n      batch: []`, /perf\.yml:5: .*batch: an axis needs at least one value/],
  [`${SUITE}    matrix: { batch: [8, "8"] }`, /listed twice/],
  [`${SUITE}    matrix: { a-b: [1], a_b: [2] }`, /would both be MATRIX_A_B/],
  [`${SUITE}    matrix: { batch: [1], exclude: [{ bacth: 1 }] }`, /no such axis\. Did you mean "batch"/],
  [`${SUITE}    matrix: { batch: [1], exclude: [{ batch: 1 }] }`, /has no cases/],
  [`${SUITE}    matrix: { model: [{ name: a }] }`, /model\[0\]: expected a single value/],
  [`${SUITE}    matrix: {${[...'abcdefghijkl'].map((axis) => `${axis}: [0,1,2,3,4,5,6,7,8,9]`)}}`, /limit of 10000/],
  [`${SUITE}  other: { warmup: 1 }`, /perf\.yml:4: suites\.other: nothing to measure/],
  [`${SUITE}  other: { results: a.json, matrix: { a: [1, 2] } }`, /every case would read the same files/],
  [`${SUITE}\tbudget: 1h`, /perf\.yml:4: not valid YAML.*Indent with spaces/],
  [`${SUITE}budget: 1h\nbudget: 2h`, /perf\.yml:5: not valid YAML.*Keep one/],
  [`a: ${'['.repeat(20_000)}`, /perf\.yml.*YAML/],
  [`# ${'x'.repeat(2 ** 20)}`, /over the limit of 1 MiB/],
  [`${SUITE}a: 1\nbugdet: 1h`, /perf\.yml:4: a: unknown key\. Choose.*\nperf\.yml:5: bugdet: .*"budget"/],
  [`${SUITE}    threshold: 5%`, /perf\.yml:4: suites\.decode\.threshold: .*Use a rule/],
  [`${SUITE}repeats: 3`, /perf\.yml:4: repeats: .*belongs in a suite/],
  [`${SUITE}fail-on: never`, /perf\.yml:4: fail-on: .*input of the action/],
  [`${SUITE}    matrix: { a: [1], excludes: [{ a: 1 }] }`, /excludes\[0\]: .*"exclude"/],
  [`${SUITE}  __proto__: { run: exit 1 }`, /perf\.yml:4: "__proto__" cannot be a name/],
  [`${SUITE}    matrix: { a: ["x\\0"] }`, /perf\.yml:4: .*NUL/],
  [
    `${SUITE}    env: { HF_TOKEN: "\${{ secrets.HF }}" }`,
    /perf\.yml:4: suites\.decode\.env\.HF_TOKEN: GitHub evaluates no/,
  ],
  [`${SUITE}rules: [{ min: 2s, max: 900ms }]`, /perf\.yml:4: rules\[0\]\.min: it is over `max`/],
  ['- a list', /perf\.yml:1: expected a mapping/],
  ['', /nothing to measure/],
])('a bad config is refused before anything runs (%#)', async ([config, message]) => {
  const folder = project({ 'perf.yml': config });
  const { code, stdout, stderr } = await folder.cli(['run', '--config', 'perf.yml', '--hardware', 'H100', '--json']);
  expect(stderr).toMatch(message);
  expect({ code, stdout, ran: existsSync(folder.path('ran')) }).toEqual({ code: 2, stdout: '', ran: false });
});

test('a config reads the same as people type and save it', async () => {
  const text = `threshold:\u00a07,5 %\r\nsuites:\r\n\u00a0 decode: &shared\r\n    ${RUN}\r\n    host-bound: No\r\n    repeats: "2"\r\n    timeout: 1h 30 min\r\n    matrix: { python: [3.10, 3.1], flag: True }\r\n  again: { <<: *shared, matrix: { a: 1 } }\r\nrules: { level: WARN }\r\n`;
  const folder = project({ 'perf.yml': Buffer.from(`\ufeff\`\`\`yaml\r\n${text}\`\`\``, 'utf16le') });
  const args = ['run', '--config', 'perf.yml', '--hardware', 'H100'];
  await folder.cli([...args, '--save']);
  const { rows } = (await folder.json(args)).json;
  expect(rows.map((row) => row.params)).toEqual([
    { python: '3.10', flag: true },
    { python: 3.1, flag: true },
    { a: 1 },
  ]);
  expect(rows[0]).toMatchObject({ limit: 7.5, level: 'warn', hardware: 'H100', launches: [1, 1] });
});

test('a list whose items are all commented out is empty', async () => {
  const folder = project({ 'perf.yml': `${SUITE}rules:\n  # - level: info\nhistory:\n  ignore:\n` });
  const { json } = await folder.json(['run', '--config', 'perf.yml', '--hardware', 'H100']);
  expect(json).toMatchObject({ caveats: [], rows: [{ level: 'fail' }] });
});

test.for([
  [['run', '--config', 'none.yml'], /none\.yml does not exist/],
  [['run', '--threshold', '5'], /--threshold: expected a percentage/],
  [['run', '--only', 'suite: prefill'], /`only` \(suite: prefill\) matches no case/],
  [['run', '--store', ''], /--store.*empty/],
  [['run', '--sav'], /Did you mean --save/],
  [['compar'], /Did you mean compare/],
  [['report'], /has no history/],
  [[], /Usage/],
])('bad usage exits with 2: %j', async ([args, message]) => {
  const { code, stderr } = await project({ '.github/perf-regression.yml': SUITE }).cli(args);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
});
