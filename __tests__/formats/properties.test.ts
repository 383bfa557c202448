import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/formats/text.ts';
import { InputError } from '../../src/model/errors.ts';
import { benchmarkKey } from '../../src/model/params.ts';
import { read, rowsOf } from './reading.ts';
import { SAMPLES } from './samples.ts';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 20260320, numRuns });

const sample = fc.constantFrom(...SAMPLES);

/** Either valid benchmarks or an error that names the source. */
function readsOrRefuses(content) {
  let benchmarks = [];
  try {
    benchmarks = read(content);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toMatch(/^result/);
    expect(error.message).not.toMatch(/undefined|\[object/);
    return;
  }
  expect(new Set(benchmarks.map(benchmarkKey)).size).toBe(Math.max(1, benchmarks.length));
  expect(benchmarks.flatMap(({ metrics }) => metrics)).not.toEqual([]);
  for (const { metrics, work, failed, skipped } of benchmarks) {
    if (!failed && !skipped) expect(metrics).not.toEqual([]);
    const figures = [
      ...Object.values(work),
      ...metrics.flatMap(({ value, samples }) => [value ?? 0, ...(samples ?? [])]),
    ];
    expect(figures.filter((figure) => !Number.isFinite(figure))).toEqual([]);
  }
}

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
];

const PREFIXES = [
  '',
  '0: ',
  ' 3: ',
  '[rank0]: ',
  '[default0]:',
  '[1,0]<stdout>:',
  '2026-03-20T10:15:00.1234567Z ',
  '[2026-03-20 10:15:00] ',
  '2026-03-20 10:15:00,123 - INFO - ',
  '[03/20/2026-10:15:00] [TRT-LLM] [I] ',
  '(Worker pid=12) INFO 03-20 10:15:00 [run.py:12] ',
  '10:15:00 0: INFO:root:',
  '2026-03-20 10:15:00.123 | INFO     | ',
  'bench-1  | ',
];

test('a result reads the same however it was saved or logged', () => {
  const form = [
    fc.constantFrom(...ENCODINGS),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.constantFrom(...PREFIXES),
    fc.boolean(),
    fc.boolean(),
  ];
  check(2000, sample, ...form, ({ text, rows }, encode, end, prefix, coloured, logged) => {
    const around = logged
      ? [
          ['Loading {model}, 3 of 4 [shards]', ''],
          ['', 'Finished without errors'],
        ]
      : [[], []];
    const all = [...around[0], ...text.trimEnd().split('\n'), ...around[1]];
    const saved = all.map((line) => `${prefix}${coloured ? `\x1b[1;32m${line}\x1b[0m` : line}${end}`).join('');
    expect(rowsOf(encode(saved))).toEqual(rows);
  });
});

test('text survives UTF-8, and UTF-16 with a byte-order mark', () => {
  check(300, fc.string({ unit: 'grapheme' }), fc.constantFrom(...ENCODINGS), (text, encode) => {
    expect(decodeText(encode(text), 'file')).toBe(text);
  });
  const long = `${'上 loading\n'.repeat(20_000)}{"ttft_ms": 4}\n`;
  for (const encode of ENCODINGS) expect(rowsOf(encode(long))).toEqual(['ttft_ms 4 ms lower']);
});

test.each([
  ['latin1', 'name,Time (µs)\na,1.5\n', /line 1: is not UTF-8/],
  ['latin1', 'name,latency\na,1.5 µs\n', /UTF-8/],
  ['latin1', 'name,durée_ms\na,1.5\n', /line 1: is not UTF-8/],
  ['utf16le', '{"ttft_ms": 4}', /no byte-order mark. Save the file as UTF-8/],
])('in %s, %j is refused with how to save it', (encoding, text, message) => {
  expect(() => read(Buffer.from(text, encoding))).toThrow(message);
  expect(() => decodeText(Buffer.from(text, encoding), 'file')).toThrow(/^file, line \d: .*Save the file as UTF-8/);
});

test('Windows-1252 is read rightly or refused, and a stray byte in a log does no harm', () => {
  for (const { text, rows } of SAMPLES) {
    const saved = Buffer.from(text, 'latin1');
    if (saved.equals(Buffer.from(text))) expect(rowsOf(Buffer.from(`token "\xc4"\n${text}`, 'latin1'))).toEqual(rows);
    else expect(() => read(saved)).toThrow(/Save the file as UTF-8/);
  }
});

test('JSON that is cut short anywhere is refused', () => {
  const documents = SAMPLES.filter(({ text }) => /^[[{]\n/.test(text));
  check(2000, fc.constantFrom(...documents), fc.nat(), ({ text }, cut) => {
    expect(() => read(text.slice(0, cut % text.length))).toThrow(InputError);
  });
});

test('no bytes crash a reader', () => {
  check(500, fc.oneof(fc.uint8Array({ maxLength: 200 }), fc.json()), readsOrRefuses);
});

test('no damage to a sample crashes a reader', () => {
  const pieces = fc.constantFrom(
    '',
    '\n',
    '"',
    '\\',
    '{',
    '}',
    '[',
    ']',
    ',',
    ';',
    '|',
    ':',
    '=',
    '-',
    '0',
    'NaN',
    'null',
    '__proto__',
    '1e999',
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), pieces), { minLength: 1, maxLength: 3 });
  check(4000, sample, edits, ({ text }, changes) => {
    const edit = (so, [at, length, piece]) =>
      so.slice(0, at % (so.length + 1)) + piece + so.slice((at % (so.length + 1)) + length);
    readsOrRefuses(changes.reduce(edit, text));
  });
});

test('no value of a wrong type crashes a reader', () => {
  readsOrRefuses({ a: { value: 1, unit: { toString: 1 } } });
  const documents = SAMPLES.filter(({ text }) => /^[[{]\n/.test(text));
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom({ toString: 1 }, [null], [[]], -1, 1.7e308));
  check(4000, fc.constantFrom(...documents), fc.nat(40), odd, ({ text }, target, value) => {
    let index = 0;
    readsOrRefuses(JSON.stringify(JSON.parse(text), (_, old) => (index++ === target ? value : old)));
  });
});

// Work that grew with the square of the length would take these far past the test's timeout.
test.each([
  '{',
  '{"',
  '{"a" x',
  '[',
  '"',
  ' ',
  '1',
  ',',
  '|',
  '\x1b[',
  '\x1b]',
  '10:15:00 ',
  'Benchmark',
  'a,b\n',
  '"a\n',
  'A_PERF: a\n',
  "{'a",
  '=== Serving Benchmark Result ===\n',
  '| model | test | t/s |\n',
])('a megabyte of %j does not hang a reader', (piece) => readsOrRefuses(piece.repeat(2 ** 20 / piece.length)));
