import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPromptFile } from '../../src/runner/client/prompt-file.ts';
import { openPrompts } from '../../src/runner/client/prompts.ts';
import { project } from '../support/cli.ts';
import { SERVER, valuesOf, withSuites } from '../support/launches.ts';

const jsonl = (lines) => `${lines.map((line) => JSON.stringify(line)).join('\n')}\n`;
const read = (content) => readPromptFile('p.jsonl', project({ 'p.jsonl': content }).dir);
const CLEAN = '{"prompt": "6 × 7", "expect": "42"}\n{"messages": [{"role": "user", "content": "Hi"}]}\n';

test.each([
  ['Windows line ends and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['empty lines', `\n${CLEAN.replaceAll('\n', '\n  \n')}`],
  ['capitals, a number and other fields', CLEAN.replace('"prompt"', '"id": 1, "Prompt"').replace('"42"', '42')],
])('a file with %s gives the same prompts and setting', (_, content) => {
  expect(read(content)).toEqual(read(CLEAN));
});

test.each([
  ['{"prompt": "cut', /line 3: is not a JSON object/],
  ['[{"prompt": "a"}]', /line 3: is not a JSON object/],
  ['{"question": "a"}', /line 3: needs either `prompt` or `messages`/],
  ['{"prompt": "a", "messages": [{"role": "user"}]}', /line 3: needs either/],
  ['{"prompt": [1, 2]}', /line 3: `prompt` must be text/],
  ['{"messages": ["Hi"]}', /line 3: `messages` must be a list such as/],
  ['{"prompt": "a", "expect": " "}', /line 3: `expect` must be/],
  ['{"prompt": "a", "expect": ["b"]}', /line 3: `expect` must be/],
  ['{"prompt": "a", "expected": "b"}', /line 3: has `expected`. Call it `expect`/],
])('the line %s is refused', (line, message) => {
  expect(() => read(CLEAN + line)).toThrow(message);
});

test('a file that is missing, empty or too large is refused', () => {
  const p = project({ empty: '\n', large: '' });
  truncateSync(p.path('large'), 65 * 2 ** 20);
  expect(() => readPromptFile('none', p.dir)).toThrow(/names none, which is not a file/);
  expect(() => readPromptFile('empty', p.dir)).toThrow(/empty has no prompts/);
  expect(() => readPromptFile('large', p.dir)).toThrow(/over the limit of 64 MiB/);
});

test('seeds draw other prompts, but about the same amount of work', async () => {
  const prompts = Array.from({ length: 1000 }, (_, index) => ({ prompt: 'x'.repeat(1 + ((index * 7) % 1000)) }));
  const draw = async (seed) => {
    const promptAt = (await openPrompts({ file: { prompts }, prompt: 1 }, seed))(32);
    return Array.from({ length: 32 }, (_, request) => promptAt(request).prompt.split('\n')[1].length);
  };
  const draws = await Promise.all(Array.from({ length: 20 }, (_, seed) => draw(seed)));
  expect(await draw(0)).toEqual(draws[0]);
  expect(new Set(draws.flat()).size).toBeGreaterThan(400);
  // A plain sample would vary by 10%.
  for (const lengths of draws) expect(lengths.reduce((a, b) => a + b) / 16_016).toBeCloseTo(1, 1.2);
});

const requests = (p) => p.lines('requests').map((line) => JSON.parse(line));

test('no prompt comes twice, the answers are checked once, and an edit of the file is a change', async () => {
  const lines = [
    { prompt: 'first', expect: 'éé' },
    { messages: [{ role: 'system', content: 'second' }], expect: 'no' },
    { prompt: 'third' },
  ];
  const client = { prompts: 'p.jsonl', output: 3, requests: 6, body: { min_tokens: 3 } };
  const p = withSuites({ one: { server: SERVER, client, warmup: 1 } }, { 'p.jsonl': jsonl(lines) });
  expect(valuesOf((await p.measure(['--save'])).rows).accuracy).toBe(0.5);
  const timed = requests(p).filter(({ ignore_eos }) => ignore_eos);
  expect(new Set(timed.map(({ text }) => text)).size).toBe(timed.length);
  expect(timed.length).toBeGreaterThanOrEqual(12);
  expect(new Set(timed.map(({ text }) => text.split('\n')[1]))).toEqual(new Set(['first', 'second', 'third']));
  const checks = requests(p).filter(({ ignore_eos }) => !ignore_eos);
  expect(checks.map(({ text, min_tokens }) => [text, min_tokens])).toEqual([
    ['first', undefined],
    ['second', undefined],
  ]);

  p.write({ 'p.jsonl': jsonl([...lines.slice(0, 2), { prompt: 'other' }]) });
  const { rows } = await p.measure();
  expect(rows).toContainEqual(
    expect.objectContaining({ status: 'incomparable', reason: expect.stringContaining('`prompts`') }),
  );
});

test('a bad line costs no server start', async () => {
  const suite = { matrix: { set: 'p.jsonl' }, server: SERVER, client: { prompts: '$MATRIX_SET' } };
  const p = withSuites({ one: suite }, { 'p.jsonl': 'Hi' });
  expect((await p.measure()).rows).toMatchObject([
    { status: 'failed', reason: expect.stringMatching(/p.jsonl, line 1/) },
  ]);
  expect(p.lines('starts')).toEqual([]);
});
