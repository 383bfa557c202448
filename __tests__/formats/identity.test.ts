import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { AmbiguousColumns } from '../../src/formats/ambiguity.ts';
import { seriesKey } from '../../src/model/series.ts';
import { project } from '../support/cli.ts';
import { compared, lines, read, rowsOf } from './reading.ts';
import { SHAPES } from './shapes.ts';

const AXES = {
  batch_size: [1, 2, 8, 37],
  seq: [128, 256, 300],
  dtype: ['bf16', 'int8'],
  kernel: ['add', 'mul', 'max', 'sum'],
  scheme: ['paged', 'dense'],
};
const READINGS = [
  'temp_c',
  'max_temperature',
  'avg_mem_clock',
  'preemptions',
  'queue_depth',
  'spills',
  'output_tokens',
];

// Round, whole, sorted and equal figures are those that look like a sweep or a sum.
const figure = fc.oneof(
  fc.constantFrom(1, 2, 3, 8, 16, 64),
  fc.integer({ min: 100, max: 90_000 }).map((n) => n / 100),
);
const figures = fc.array(fc.array(figure, { minLength: 9, maxLength: 9 }), { minLength: 5, maxLength: 5 });

const sweep = fc.subarray(Object.keys(AXES), { minLength: 1 }).chain((axes) =>
  fc.uniqueArray(
    fc.record(Object.fromEntries(axes.map((axis) => [axis, fc.constantFrom(...AXES[axis])])), {
      noNullPrototype: true,
    }),
    {
      minLength: 2,
      maxLength: 5,
      selector: JSON.stringify,
    },
  ),
);
const names = fc
  .shuffledSubarray(READINGS)
  .chain((some) => fc.shuffledSubarray([...some, 'ttft_ms', 'tok_s'], { minLength: some.length + 2 }));

const pointsOf = (identities, metrics, values) =>
  identities.map((identity, row) => ({
    identity,
    figures: Object.fromEntries(metrics.map((name, at) => [name, values[row][at]])),
  }));
const seriesIn = (content) =>
  read(content).flatMap(({ metrics, ...one }) => metrics.map(({ metric }) => seriesKey({ ...one, metric })));
const check = (...property) => fc.assert(fc.property(...property), { seed: 20260320, numRuns: 40 });

test.each(Object.keys(SHAPES))('in %s, other measured values give the same series', (shape) => {
  check(sweep, names, figures, figures, (identities, metrics, a, b) => {
    const [first, second] = [a, b].map((values) => seriesIn(SHAPES[shape](pointsOf(identities, metrics, values))));
    expect(second).toEqual(first);
    expect(first.filter((key) => key.endsWith('ttft_ms')).length).toBeGreaterThanOrEqual(
      shape.includes('inside a log') ? 0 : identities.length,
    );
  });
});

test.each(Object.keys(SHAPES))('in %s, adding a row renames no other', (shape) => {
  check(sweep, names, figures, fc.nat(), (identities, metrics, values, at) => {
    const points = pointsOf(identities, metrics, values);
    fc.pre(points.length > 2 || !shape.startsWith('two tables'));
    const [before, after] = [points.toSpliced(at % points.length, 1), points].map(SHAPES[shape]);
    // The fields of a lone object, and unknown ones in a config, describe the run. There the baseline keeps the names.
    const described = shape === 'nested' ? 'scheme' in identities[0] : shape.includes('lines') && points.length === 2;
    if (!described) expect(seriesIn(after)).toEqual(expect.arrayContaining(seriesIn(before)));
    const { rows } = compared(before, after);
    expect(rows.filter(({ status }) => !/unchanged|info|new/.test(status))).toEqual([]);
  });
});

test.each([
  ['size_bytes', 1024, 4096],
  ['count', 8, 64],
  ['qps', 1, 4],
  ['dropout', 0.1, 0.5],
  ['n_samples', 100, 1000],
  ['output_tokens', 128, 256],
])('rows that differ only in %s are refused, with the roles to paste', (name, a, b) => {
  const text = lines(`${name},time_us`, `${a},1.5`, `${b},9.5`);
  expect(() => read(text)).toThrow(AmbiguousColumns);
  expect(() => read(text)).toThrow(`\ncolumns: { ${name}: identity }`);
  const rows = [`${name}=${a} time_us 1.5 us lower`, `${name}=${b} time_us 9.5 us lower`];
  expect(rowsOf(text, { columns: { [name]: 'identity' } })).toEqual(rows);
  expect(
    rowsOf(text, { recorded: [{ benchmark: '', params: { [name]: a }, settings: {}, metric: 'time_us' }] }),
  ).toEqual(rows);
});

test.each([
  ['a column of text', lines('name,ms', 'a,1'), lines('name,cache,ms', 'a,paged,1')],
  [
    'keys in another order',
    [
      { scheme: 'a', ms: 1 },
      { scheme: 'b', ms: 2 },
    ],
    [
      { ms: 1, scheme: 'a' },
      { ms: 2, scheme: 'b' },
    ],
  ],
  ['a reading that starts to vary', lines('spills,ms', '0,1', '0,1', '0,1'), lines('spills,ms', '0,1', '0,1', '1,1')],
])('%s in the head renames nothing', (_, base, head) => {
  expect(compared(base, head).rows.filter(({ status }) => !/unchanged|info/.test(status))).toEqual([]);
});

test.each([
  ['error', 0.001, 0],
  ['eval_time', 9e8, 1.2e9],
  ['eval_time', 9e8, 1.8e9],
])('%s stays a metric from %d to %d', (name, base, head) => {
  const { rows } = compared(...[base, head].map((value) => lines(`name,ms,${name}`, `a,1,${value}`)));
  expect(rows.find(({ metric }) => metric === name).current).toBe(head);
});

test('`read` prints its guess, `compare` refuses, and the printed roles settle it', async () => {
  const folder = project({
    'a.csv': lines('dropout,ms', '0.1,1', '0.5,2'),
    'b.csv': lines('dropout,ms', '0.1,1', '0.5,6'),
  });
  const [shown, refused] = [await folder.cli(['read', 'a.csv']), await folder.cli(['compare', 'a.csv', 'b.csv'])];
  expect([shown.code, shown.stdout, refused.code]).toEqual([0, expect.stringContaining('dropout: identity'), 2]);
  folder.write({
    'perf.yml': { suites: { a: { results: 'a.csv', ...parse(/^columns:.*/m.exec(refused.stderr)[0]) } } },
  });
  expect((await folder.json(['compare', 'a.csv', 'b.csv', '--config', 'perf.yml'])).json.regressions).toBe(1);
});
