import { describe, expect, test } from 'vitest';
import { compared } from '../support/gate.ts';

const full = (metric, more = {}) => ({ metrics: { latency: { better: 'lower', ...metric } }, ...more });

describe('thresholds', () => {
  test('each metric is judged in its own direction', async () => {
    const result = await compared(
      { ttft_ms: 100, e2e_ms: 100, decode_tps: 100, prefill_tps: 100, score: 1 },
      { ttft_ms: 110, e2e_ms: 90, decode_tps: 90, prefill_tps: 110, score: 9 },
    );
    expect(result.by()).toEqual({
      ttft_ms: 'regressed',
      e2e_ms: 'improved',
      decode_tps: 'regressed',
      prefill_tps: 'improved',
      score: 'info',
    });
    expect(result.by('change')).toEqual({ ttft_ms: 10, e2e_ms: -10, decode_tps: -10, prefill_tps: 10, score: 800 });
    expect(result).toMatchObject({ verdict: 'regressed', regressions: 2, code: 1 });
    expect(result.by('reason').score).toContain('`better`');
  });

  test.for([
    ['5%', 'ttft_ms', 105, 'unchanged'],
    ['5%', 'ttft_ms', 105.01, 'regressed'],
    ['5%', 'tps', 95, 'unchanged'],
    ['5%', 'tps', 94.99, 'regressed'],
    ['2x', 'ttft_ms', 200, 'unchanged'],
    ['2x', 'ttft_ms', 201, 'regressed'],
    ['2x', 'tps', 50, 'unchanged'],
    ['2x', 'tps', 49, 'regressed'],
    ['0%', 'model_bytes', 100, 'unchanged'],
    ['0%', 'model_bytes', 101, 'regressed'],
  ])('at %s, %s from 100 to %d is %s', async ([threshold, metric, value, status]) => {
    expect((await compared({ [metric]: 100 }, { [metric]: value }, { threshold })).row.status).toBe(status);
  });

  test('a threshold that can never fail a rate is pointed out', async () => {
    const { caveats } = await compared({ tps: 100 }, { tps: 1 }, { threshold: '105%' });
    expect(caveats).toEqual([{ level: 'warning', text: expect.stringContaining('can never fail `tps`') }]);
  });

  test('units convert, and unlike ones are not compared', async () => {
    const converted = await compared(full({ value: 0.1, unit: 's' }), full({ value: 102, unit: 'ms' }));
    expect(converted.row).toMatchObject({ status: 'unchanged', unit: 'ms', baseline: 100, change: 2 });
    const unlike = await compared(full({ value: 100, unit: 'MB' }), full({ value: 100, unit: 'ms' }));
    expect(unlike).toMatchObject({ verdict: 'changed', code: 1, row: { status: 'incomparable', change: null } });
  });

  test('from a zero baseline there is no percentage, and zero to zero is unchanged', async () => {
    const result = await compared({ a_bytes: 0, b_bytes: 0 }, { a_bytes: 0, b_bytes: 64 });
    expect(result.by()).toEqual({ a_bytes: 'unchanged', b_bytes: 'regressed' });
    expect(result.by('change')).toEqual({ a_bytes: 0, b_bytes: null });
    expect((await compared({ b_bytes: 0 }, { b_bytes: 64 }, {}, ['--markdown'])).stdout).toMatch(
      /❌ `b_bytes` is worse.*\+64 B/s,
    );
  });

  test('a null size is never compared', async () => {
    const result = await compared(
      { a_bytes: 10, b_bytes: null, ttft_ms: 1 },
      { a_bytes: null, b_bytes: 10, ttft_ms: 1 },
    );
    expect(result.by()).toEqual({ a_bytes: 'info', b_bytes: 'new', ttft_ms: 'unchanged' });
    expect(result.by('compared')).toEqual({ a_bytes: false, b_bytes: false, ttft_ms: true });
  });

  test('a negative metric keeps its direction', async () => {
    const rules = [{ metric: 'logprob', better: 'higher' }];
    expect((await compared({ logprob: -2 }, { logprob: -3 }, { rules })).row).toMatchObject({
      status: 'regressed',
      change: -50,
    });
    expect((await compared({ logprob: -2 }, { logprob: -1 }, { rules })).row.status).toBe('improved');
  });

  test('a time of zero against a real one is a failure, not a gain', async () => {
    const result = await compared({ ttft_ms: 40, tps: 10 }, { ttft_ms: 0, tps: 10 });
    expect(result).toMatchObject({ verdict: 'error', code: 1, row: { status: 'failed' } });
    expect(result.row.reason).toMatch(/`ttft_ms` is zero, where the baseline has 40 ms/);
    expect((await compared({ latency: 40 }, { latency: 0 })).verdict).toBe('error');
  });

  test('a rate that should be low may fall to zero', async () => {
    const rules = [{ better: 'lower' }];
    expect((await compared({ errors_per_s: 2 }, { errors_per_s: 0 }, { rules })).row.status).toBe('improved');
  });

  test('results that turn a direction around are pointed out', async () => {
    const turned = [full({ value: 1 }), full({ value: 9, better: 'higher' })];
    expect((await compared(...turned)).caveats[0].text).toContain('no longer give `latency` the direction');
    expect((await compared(...turned, { rules: [{ better: 'lower' }] })).caveats).toEqual([]);
  });
});

describe('identity and settings', () => {
  const at = (params, settings, value = 10) => full({ value, unit: 'ms' }, { params, settings });

  test('key order and quoted numbers do not matter', async () => {
    expect((await compared(at({ a: 8, b: 1 }), at({ b: '1', a: '8' }))).rows.map((row) => row.status)).toEqual([
      'unchanged',
    ]);
  });

  test('other settings make a row incomparable, and a field that one side lacks is skipped', async () => {
    const other = await compared(at({}, { dtype: 'bf16' }), at({}, { dtype: 'fp8' }, 5));
    expect(other).toMatchObject({ verdict: 'changed', row: { status: 'incomparable' } });
    expect(other.row.reason).toBe('the setting `dtype` is `fp8`, and was `bf16` in the baseline');
    expect((await compared(at({}, { dtype: 'bf16' }), at({}, { dtype: 'bf16', paged: true }))).verdict).toBe('passed');
  });

  test('a limit that only warns does not hide other settings', async () => {
    const rules = [{ max: 1, level: 'warn' }];
    const result = await compared(at({}, { dtype: 'bf16' }), at({}, { dtype: 'fp8' }), { rules });
    expect(result).toMatchObject({ verdict: 'changed', row: { reason: expect.stringMatching(/max of 1 ms.*dtype/) } });
  });

  test('a vanished metric is missing, and nothing in common is not a pass', async () => {
    const result = await compared({ ttft_ms: 1, tbt_ms: 1 }, { ttft_ms: 1, e2e_ms: 1 });
    expect(result.by()).toEqual({ ttft_ms: 'unchanged', e2e_ms: 'new', tbt_ms: 'missing' });
    expect(result).toMatchObject({ verdict: 'changed', code: 1 });
  });
});

describe('rules', () => {
  test('every match applies, and a later rule wins field by field', async () => {
    const rules = [
      { metric: '*_ms', threshold: '50%', level: 'warn' },
      { metric: 'a_*', threshold: '10%' },
      { metric: ['P99_*'], level: 'info' },
      { metric: 'accept_len', better: 'higher', on: 'pr' },
      { metric: 'accept_len', level: 'info', on: 'baseline' },
    ];
    const result = await compared(
      { a_ms: 10, b_ms: 10, p99_ms: 10, accept_len: 4 },
      { a_ms: 12, b_ms: 12, p99_ms: 99, accept_len: 3 },
      { rules },
    );
    expect(result.by()).toEqual({ a_ms: 'regressed', b_ms: 'unchanged', p99_ms: 'info', accept_len: 'regressed' });
    expect(result.by('level')).toMatchObject({ a_ms: 'warn', accept_len: 'fail' });
    expect(result).toMatchObject({ regressions: 1, caveats: [{ text: expect.stringMatching(/^A tail/) }] });
  });

  test('a rule selects by benchmark and parameters, and one that matches nothing warns', async () => {
    const results = (value) =>
      [1, 8].map((batch) => full({ value, unit: 'ms' }, { benchmark: 'decode[a]', params: { batch } }));
    const rules = [
      { benchmark: 'decode[?]', where: { batch: 1 }, threshold: '2x' },
      { metric: 'latncy', level: 'info' },
    ];
    const { rows, caveats } = await compared(results(10), results(12), { rules });
    expect(rows.map((row) => row.status)).toEqual(['unchanged', 'regressed']);
    expect(caveats).toEqual([
      { level: 'warning', text: expect.stringContaining('Rule 2 (`metric: latncy`) matches nothing') },
    ]);
  });

  test('min-change is an absolute floor, in any unit of time', async () => {
    const result = await compared(
      { a_us: 1, b_us: 10, tps: 9 },
      { a_us: 2, b_us: 20, tps: 9 },
      { rules: [{ 'min-change': '0.002ms' }] },
    );
    expect(result.by()).toEqual({ a_us: 'unchanged', b_us: 'regressed', tps: 'unchanged' });
  });

  test.for([
    [{ 'min-change': '5%' }, 'Rule 1 has a `min-change` in `%`, which fits no metric'],
    [{ metric: 'a_ms' }, 'Rule 1 (`metric: a_ms`) sets nothing'],
  ])('a rule that can do nothing warns: %j', async ([rule, text]) => {
    const { caveats } = await compared({ a_ms: 1 }, { a_ms: 1 }, { rules: [rule] });
    expect(caveats).toEqual([{ level: 'warning', text: expect.stringContaining(text) }]);
  });

  test('no rule can empty the base file', async () => {
    const rules = [{ on: 'baseline', max: '5MB' }];
    expect((await compared({ a_ms: 1 }, { a_ms: 2 }, { rules })).verdict).toBe('regressed');
  });

  test('min and max hold whatever the baseline says', async () => {
    const same = { ttft_ms: 31_000, tps: 0.5, tbt_ms: 5 };
    const rules = [
      { metric: '*_ms', max: '30s' },
      { metric: 'tps', min: 1 },
    ];
    const result = await compared(same, same, { rules });
    expect(result.by()).toEqual({ ttft_ms: 'regressed', tps: 'regressed', tbt_ms: 'unchanged' });
    expect(result.by('reason')).toMatchObject({ ttft_ms: 'over the max of 30000 ms', tps: 'under the min of 1 tok/s' });
  });

  test('a limit in the wrong unit is an error', async () => {
    const result = await compared({ tps: 5 }, { tps: 5 }, { rules: [{ max: '30s' }] });
    expect(result.verdict).toBe('error');
    expect(result.row.reason).toContain('`max: 30s` cannot apply to `tps`');
  });

  test("max-cv uses one launch's samples, and says when there are under three", async () => {
    const same = { a_tps: [10, 20, 30], b_tps: [19, 20, 21], c_tps: [10, 30] };
    const result = await compared(same, same, { rules: [{ 'max-cv': '20%' }] });
    expect(result.by()).toEqual({ a_tps: 'regressed', b_tps: 'unchanged', c_tps: 'unchanged' });
    expect(result.row.reason).toBe('varies by 50%, over the max-cv of 20%');
    expect(result.caveats[0].text).toContain('`max-cv` was not checked for `c_tps`');
  });

  test.for([
    [2, 'not-compared', 1],
    ['60%', 'not-compared', 1],
    ['50%', 'passed', 0],
  ])('min-compared %s with one of two rows compared gives %s', async ([least, verdict, code]) => {
    expect(await compared({ a_ms: 1 }, { a_ms: 1, b_ms: 1 }, { 'min-compared': least })).toMatchObject({
      verdict,
      code,
    });
  });
});

test('a file that cannot be read is bad input', async () => {
  const result = await compared({ a_ms: 1 }, '{"a_ms": ');
  expect(result).toMatchObject({ code: 2, stdout: '' });
  expect(result.stderr).toContain('head.json');
});
