import { statSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failureOf, RESULT, rowsOf, valuesOf, withSuites } from '../support/launches.ts';

const OLD = '{"latency_ms": 99}\n';

describe('results come from', () => {
  test.each([
    ['standard output', { run: `echo loading; ${RESULT}` }],
    ['$PERF_OUTPUT before standard output', { run: `echo '${OLD}'; ${RESULT} > "$PERF_OUTPUT"` }],
    ['a folder in $PERF_OUTPUT_DIR', { run: `mkdir "$PERF_OUTPUT_DIR/a"; ${RESULT} > "$PERF_OUTPUT_DIR/a/b.json"` }],
    ['`results` before both', { run: `echo '${OLD}' | tee "$PERF_OUTPUT"; ${RESULT} > a.json`, results: '*.json' }],
    ['a name that looks like a glob', { run: `${RESULT} > 'a[1].json'`, results: 'a[1].json' }],
    [
      'a glob with variables',
      {
        matrix: { name: ['(x)'] },
        run: `cd "$PERF_OUTPUT_DIR"; echo junk > y.json; ${RESULT} > '(x)-1.json'`,
        results: '$PERF_OUTPUT_DIR/$MATRIX_NAME-*.json',
      },
    ],
    ['what a `!glob` leaves', { run: `echo junk > b.json; ${RESULT} > a.json`, results: ['*.json', '!b.*'] }],
    ['ranks that agree', { run: `for rank in 0 1; do ${RESULT} > "$PERF_OUTPUT.$rank"; done` }],
  ])('%s', async (_, suite) => {
    expect(valuesOf(await rowsOf(suite))).toEqual({ latency_ms: 10 });
  });

  test('old files, when nothing is run', async () => {
    expect(valuesOf(await rowsOf({ results: 'out/*.json' }, { 'out/a.json': OLD }))).toEqual({ latency_ms: 99 });
  });
});

describe('a left-over file', () => {
  test.each(['true', 'chmod 600 out.json'])('is no result after `%s`, and is left as it was', async (run) => {
    const p = withSuites({ one: { run, results: 'out.json' } }, { 'out.json': OLD });
    // A file server's clock may be ahead.
    utimesSync(p.path('out.json'), 4e9, 4e9);
    expect((await p.measure()).rows).toMatchObject([
      { status: 'failed', reason: expect.stringMatching(/out\.json is left over/) },
    ]);
    expect([p.read('out.json'), statSync(p.path('out.json')).mtimeMs]).toEqual([OLD, 4e12]);
  });

  test('is passed over when the glob also matches a new one', async () => {
    const rows = await rowsOf({ run: `${RESULT} > new.json`, results: '*.json' }, { 'old.json': OLD });
    expect(valuesOf(rows)).toEqual({ latency_ms: 10 });
  });

  test('counts when it is written again with the same bytes within one tick of the clock', async () => {
    const run = `${RESULT} > out.json; touch -t 202001010000 out.json`;
    expect(await rowsOf({ run, results: 'out.json', repeats: 3 })).toMatchObject([{ launches: [10, 10, 10] }]);
  });

  test.each([
    ['out.jsonl', OLD, `echo "{\\"latency_ms\\": $MATRIX_N}"`],
    ['out.json', OLD.trim(), `printf '\\n{"latency_ms": %s}' "$MATRIX_N"`],
    ['out.csv', 'name,latency_ms\na,99\n', 'echo "a,$MATRIX_N"'],
  ])('gives only what was appended to %s', async (name, old, print) => {
    const rows = await rowsOf({ matrix: { n: [1, 2] }, run: `${print} >> ${name}`, results: name }, { [name]: old });
    expect(rows.map((row) => row.current ?? row.reason)).toEqual([1, 2]);
  });
});

describe('a case fails on', () => {
  test.each([
    ['a missing file', { run: `${RESULT} > a.json`, results: ['a.json', 'b.json'] }, /no file matches `b\.json`/],
    ['a missing file with no `run`', { results: 'out/*.json' }, /no file matches `out\/\*\.json`/],
    ['an empty file', { run: `${RESULT}; touch "$PERF_OUTPUT"` }, /\$PERF_OUTPUT/],
    ['ranks that differ', { run: `${RESULT} > "$PERF_OUTPUT.0"; echo '${OLD}' > "$PERF_OUTPUT.1"` }, /rank 0/],
    ['a missing size', { sizes: { engine: 'engine/' } }, /no file matches `engine\/`.*`engine`/],
    ['an empty size', { run: 'touch model', sizes: { model: 'model' } }, /only empty files/],
  ])('%s', async (_, suite, cause) => {
    expect(await failureOf(suite)).toMatch(cause);
  });

  test('a file over the limit', async () => {
    const p = withSuites({ one: { results: 'huge.json' } }, { 'huge.json': '' });
    truncateSync(p.path('huge.json'), 2 ** 33);
    expect((await p.measure()).rows[0].reason).toMatch(/huge\.json is over the limit/);
  });
});

describe('sizes', () => {
  test('add up files, folders and links, each once', async () => {
    const sizes = { folder: 'engine', shards: 'engine/*.bin', file: 'blob' };
    const files = { 'engine/a.bin': '12345', 'engine/.deep/b': '123', blob: '1234567' };
    const p = withSuites({ one: { sizes } }, files);
    symlinkSync('../blob', p.path('engine/link.bin'));
    symlinkSync('a.bin', p.path('engine/alias'));
    symlinkSync('.', p.path('engine/loop'));
    const { rows } = await p.measure();
    expect(valuesOf(rows)).toEqual({ folder: 15, shards: 12, file: 7 });
    expect(rows[0]).toMatchObject({ unit: 'B', better: 'lower' });
  });

  test('stand beside results, or alone after a command that prints only a log', async () => {
    const sizes = { model: 'model' };
    expect(valuesOf(await rowsOf({ run: `printf 123 > model; ${RESULT}`, sizes }))).toEqual({
      latency_ms: 10,
      model: 3,
    });
    expect(valuesOf(await rowsOf({ run: 'printf 123 > model; echo exported', sizes }))).toEqual({ model: 3 });
  });

  test('may weigh a file in the output folder, which is then no result', async () => {
    const suite = { run: 'printf 123 > "$PERF_OUTPUT_DIR/model"', sizes: { model: '$PERF_OUTPUT_DIR/model' } };
    expect(valuesOf(await rowsOf(suite))).toEqual({ model: 3 });
  });

  test('do not excuse bad results', async () => {
    const run = `printf 123 > model; echo '{"latency_ms": -1}'`;
    expect(await failureOf({ run, sizes: { model: 'model' } })).toMatch(/latency_ms/);
  });
});

test("a suite's settings must equal the baseline's", async () => {
  const p = withSuites({ one: { run: RESULT, settings: { dtype: 'bf16' } } });
  await p.measure(['--save']);
  p.write({ 'perf.yml': { suites: { one: { run: RESULT, settings: { dtype: 'fp8' } } } } });
  expect((await p.measure()).rows).toMatchObject([{ status: 'incomparable' }]);
});
