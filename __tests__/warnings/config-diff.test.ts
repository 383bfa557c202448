import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { configEdits } from '../../src/warnings/config-diff.ts';

const config = (text) => parseConfig({ path: 'perf.yml', text }, {});
const row = (metric, level) => ({
  ...{ suite: 's', benchmark: '', params: {}, hardware: 'H100' },
  ...{ metric, level, unit: 'ms', better: 'lower' },
});
const ROWS = [row('ttft_ms', 'fail'), row('p99_ms', 'info')];

test.for([
  ['rules: { metric: p99_ms, level: fail }', '', 'lowers the level from `fail` to `info` for `p99_ms`'],
  ['', 'rules: { hardware: A100, threshold: 9x }', 'changes rules for series that are not in this run'],
  [
    'suites: { s: { run: x, settings: { dtype: bf16 } } }',
    'suites: { s: { run: x } }',
    'stops checking `dtype` in the settings of `s`',
  ],
  ['rules: { metric: ttft_ms, max: 1s }', 'rules: { metric: ttft_ms, max: 1001ms }', 'loosens `max` for `ttft_ms`'],
])('an edit that asks less is named (%#)', ([base, head, edit]) => {
  expect(configEdits(config(base), config(head), ROWS).map(({ text }) => text)).toEqual([
    `This PR edits the config that judges it. It ${edit}.`,
  ]);
});

test('an edit that asks more is not', () => {
  expect(configEdits(config(''), config('threshold: 2%\nrules: { metric: ttft_ms, max: 1s }'), ROWS)).toEqual([]);
});
